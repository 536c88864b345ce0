#include "source/rdg-source.h"

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"

G_DEFINE_INTERFACE (RdgSourceDecoder, rdg_source_decoder, G_TYPE_OBJECT)

static void
rdg_source_decoder_default_init (RdgSourceDecoderInterface *iface)
{
}

char *
rdg_profile_dup_source_text (RdgProfile *self, guint launch, const char *file)
{
  g_return_val_if_fail (RDG_IS_PROFILE (self) && launch < rdg_profile_get_n_launches (self) && file, NULL);

  gpointer decoder = rdg_profile_get_decoder (self);
  if (!RDG_IS_SOURCE_DECODER (decoder) || !RDG_SOURCE_DECODER_GET_IFACE (decoder)->dup_text)
    return NULL;
  return RDG_SOURCE_DECODER_GET_IFACE (decoder)->dup_text (decoder, self, launch, file);
}

GArray *
rdg_profile_disassemble (RdgProfile *self, guint launch, const char *function, GCancellable *cancellable,
                         GError **error)
{
  g_return_val_if_fail (RDG_IS_PROFILE (self) && launch < rdg_profile_get_n_launches (self), NULL);

  gpointer decoder = rdg_profile_get_decoder (self);
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (RdgInstruction));

  if (!function || !RDG_IS_SOURCE_DECODER (decoder) || !RDG_SOURCE_DECODER_GET_IFACE (decoder)->disassemble) {
    g_set_error_literal (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("the profile does not hold the machine code"));
    return NULL;
  }
  if (!RDG_SOURCE_DECODER_GET_IFACE (decoder)->disassemble (decoder, self, launch, function, instructions,
                                                            cancellable, error))
    return NULL;
  return g_steal_pointer (&instructions);
}
