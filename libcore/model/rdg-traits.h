/* The traits of a profile that holds only some of its run, or holds it only roughly. */

#pragma once

/* Each value is a filter that the launches passed. */
#define RDG_TRAIT_FILTER "filter"

/* Each value has a name on each line, one of which the name of every kernel contains. */
#define RDG_TRAIT_KERNELS "kernels"

/* The launches were also chosen in a way that cannot be repeated on another run: as a stretch such as
 * "5ms..", or as any other "selection". */
#define RDG_TRAIT_CHOICE "choice"

#define RDG_EXCERPT_TRAITS                                                                                   \
  ((const char *const[]) { RDG_TRAIT_FILTER, RDG_TRAIT_KERNELS, RDG_TRAIT_CHOICE, NULL })

/* Its writer may have altered it for display, so another file of the same capture counts first. */
#define RDG_TRAIT_ADJUSTED "adjusted"

/* It was read from a summary of ours. The value is the version of that. */
#define RDG_TRAIT_SUMMARY "summary"
