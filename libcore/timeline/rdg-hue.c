#include "timeline/rdg-hue.h"

#include "timeline/rdg-run.h"

guint
rdg_kernel_get_hue (RdgProfile *profile, guint kernel)
{
  const RdgRun *run = rdg_profile_get_run (profile);

  return run && rdg_run_kernel_communicates (run, kernel) ? RDG_HUE_COMMUNICATION : kernel % RDG_N_HUES;
}

guint
rdg_subject_get_hue (RdgSubject *launches)
{
  guint kernel = rdg_subject_get_kernel (launches);

  if (kernel == RDG_NO_INDEX && rdg_subject_get_n_launches (launches) > 0)
    kernel = rdg_subject_get_kernel (rdg_subject_get_kernels (launches)->pdata[0]);
  return kernel == RDG_NO_INDEX ? 0 : rdg_kernel_get_hue (rdg_subject_get_profile (launches), kernel);
}
