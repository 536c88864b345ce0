# Extraction takes under a second, which is cheaper than keeping a list of the sources.
custom_target('ridgeline.pot',
  output: 'ridgeline.pot',
  command: [find_program('extract'), '@OUTPUT@'],
  build_always_stale: true,
  build_by_default: true,
)

# In a build tree the programs look for po/LANGUAGE/LC_MESSAGES, which is where this puts the catalogues.
import('i18n').gettext('ridgeline')
