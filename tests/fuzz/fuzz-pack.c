#include "fuzz.h"

void
fuzz_one (const char *data, gsize size)
{
  g_autofree char *path = test_write_file ("pack/pack.json", data, (gssize) size);
  g_autoptr (GError) error = NULL;
  g_autoptr (RdgPack) pack = rdg_pack_load (path, &error);
  g_autoptr (RdgProfile) profile = pack ? fuzz_copy_sample (pack) : NULL;

  if (profile)
    fuzz_exercise (profile, NULL);
  else
    fuzz_check_error (error);
}
