#include "source/rdg-source.h"

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"

G_DEFINE_INTERFACE (RdgSourceDecoder, rdg_source_decoder, G_TYPE_OBJECT)
G_DEFINE_INTERFACE (RdgAdviceDecoder, rdg_advice_decoder, G_TYPE_OBJECT)

static void
rdg_source_decoder_default_init (RdgSourceDecoderInterface *iface)
{
}

static void
rdg_advice_decoder_default_init (RdgAdviceDecoderInterface *iface)
{
}

static guint
find_longest_launch (RdgSubject *subject)
{
  RdgProfile *profile = rdg_subject_get_profile (subject);
  guint longest = rdg_subject_get_launch (subject, 0);
  double most = -1;

  for (guint i = 0; i < rdg_subject_get_n_launches (subject); i++) {
    guint launch = rdg_subject_get_launch (subject, i);

    if (rdg_profile_get_launch_duration (profile, launch) > most) {
      most = rdg_profile_get_launch_duration (profile, launch);
      longest = launch;
    }
  }
  return longest;
}

static int
compare_weight (gconstpointer first, gconstpointer second)
{
  double a = rdg_finding_get_weight (*(RdgFinding *const *) first);
  double b = rdg_finding_get_weight (*(RdgFinding *const *) second);

  return (a < b) - (a > b);
}

GPtrArray *
rdg_subject_list_stored_advice (RdgSubject *self)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self), NULL);

  RdgProfile *profile = rdg_subject_get_profile (self);
  gpointer decoder = rdg_profile_get_decoder (profile);
  GPtrArray *findings = g_ptr_array_new_with_free_func (g_object_unref);

  if (RDG_IS_ADVICE_DECODER (decoder) && rdg_subject_get_kernel (self) != RDG_NO_INDEX)
    RDG_ADVICE_DECODER_GET_IFACE (decoder)->read_advice (decoder, profile, find_longest_launch (self),
                                                         findings);
  g_ptr_array_sort (findings, compare_weight);
  return findings;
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
