/* The little of a run that a history needs, so that a thousand runs fit in memory. It never changes once it
 * is filled. */

#pragma once

#include "io/rdg-input.h"
#include "model/rdg-subject.h"
#include "registry/rdg-peas.h"
#include "registry/rdg-registry.h"
#include "timeline/rdg-run.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

/* A label is a fact whose key begins so. The label "note" is a run's note, and "date" sets its place. */
#define RDG_LABEL_PREFIX "label:"

typedef enum {
  RDG_DIGEST_RATE = 0,
  RDG_DIGEST_INTEGER_RATE = 1,
  RDG_DIGEST_INTENSITY = 2,
  RDG_DIGEST_PEAK = 3,
  RDG_DIGEST_ROOF_PCT = 4,
  /* The rest are of the whole run. */
  RDG_DIGEST_CLOCK = 5,
  RDG_DIGEST_START = 6, /* in seconds since 1970 */
  RDG_DIGEST_WALL = 7,  /* this and the next are each followed by their parts */
  RDG_DIGEST_STEP = RDG_DIGEST_WALL + 1 + RDG_N_TIME_PARTS,
  RDG_N_DIGEST_FIGURES = RDG_DIGEST_STEP + 1 + RDG_N_TIME_PARTS,
} RdgDigestFigure;

typedef enum {
  RDG_DIGEST_DEVICE,
  RDG_DIGEST_FILTER,  /* that made it an excerpt, unless it chose whole kernels */
  RDG_DIGEST_EXCERPT, /* the same, even then */
  RDG_DIGEST_LOSS,
  RDG_DIGEST_METRICS, /* the ids of the derived metrics that have data, each between spaces */
  RDG_N_DIGEST_TEXTS,
} RdgDigestText;

typedef struct {
  const char *id;
  const char *kind; /* as rdg_finding_kind_get_id() gives it */
  const char *label;
  const char *metric; /* that showed it, or NULL */
  double gain;
  gboolean is_minor;
} RdgDigestFinding;

/* A kernel, or the whole run. */
typedef struct {
  const char *label;
  double figures[RDG_N_DIGEST_FIGURES]; /* NaN if unknown */
  GArray *findings;                     /* by rank: the first, and the causes */
} RdgDigestItem;

typedef struct {
  /* The launches with their times, and the facts. It has no packs, but is paired and timed as the run is. It
   * owns all texts. */
  RdgProfile *times;
  GArray *kernels; /* of RdgDigestItem, by the index in @times */
  RdgDigestItem whole;
  const char *texts[RDG_N_DIGEST_TEXTS]; /* or NULL */
  RdgMetric *grid_blocks;                /* of the times; both NULL while no kernel has several sizes */
  RdgMetric *block_size;
} RdgDigest;

RdgDigest *rdg_digest_new_for_subject (RdgRegistry *registry, RdgSubject *subject);
/* Has only the texts and the clock. */
RdgDigest *rdg_digest_new_for_conditions (RdgSubject *subject);
void rdg_digest_free (RdgDigest *self);

/* For a digester: it makes an empty digest, adds all kernels, then their launches to @times, and seals it. */
RdgDigest *rdg_digest_new (void);
RdgDigestItem *rdg_digest_add_kernel (RdgDigest *self, const char *name, const char *label);
void rdg_digest_add_finding (RdgDigest *self, RdgDigestItem *item, const RdgDigestFinding *finding);
void rdg_digest_set_text (RdgDigest *self, RdgDigestText which, const char *text);
/* Takes the filter from the traits of @excerpt. */
void rdg_digest_set_filter (RdgDigest *self, RdgProfile *excerpt);
/* Only launches of a kernel that runs at several sizes need one. */
void rdg_digest_set_size (RdgDigest *self, guint launch, double grid_blocks, double block_size);
gboolean rdg_digest_seal (RdgDigest *self);

const char *rdg_digest_figure_get_id (RdgDigestFigure figure);
const char *rdg_digest_text_get_id (RdgDigestText text);

/* Returns the text of a fact, or NULL. */
const char *rdg_digest_find_fact (const RdgDigest *self, const char *key);

/* Takes "2026-03-01", perhaps with a time and a zone. Returns the seconds since 1970, or NaN; also for NULL.
 */
double rdg_parse_date (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RdgDigest, rdg_digest_free)

/* Reads the digest that a file has stored. A plugin declares one with the group [Digester]. Any thread may
 * ask it. */
#define RDG_TYPE_DIGESTER (rdg_digester_get_type ())
G_DECLARE_INTERFACE (RdgDigester, rdg_digester, RDG, DIGESTER, GObject)

struct _RdgDigesterInterface {
  GTypeInterface parent_iface;

  /* Whether the file is of a kind that holds one whole run. */
  gboolean (*probe) (RdgDigester *self, RdgInput *input);
  /* Returns NULL if the file has no digest or is damaged. It is then read in full. */
  RdgDigest *(*read) (RdgDigester *self, RdgInput *input);
};

/* For a module's entry point, as those in plugin/rdg-module.h. */
void rdg_module_add_digester (PeasObjectModule *module, gboolean (*probe) (RdgDigester *, RdgInput *),
                              RdgDigest *(*read_digest) (RdgDigester *, RdgInput *) );

#endif

G_END_DECLS
