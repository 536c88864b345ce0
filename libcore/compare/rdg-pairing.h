#pragma once

#include "model/rdg-subject.h"

G_BEGIN_DECLS

#define RDG_TYPE_PAIRING (rdg_pairing_get_type ())

/**
 * RdgPairing:
 *
 * Which kernel of a baseline goes with which current one. It never changes.
 */
G_DECLARE_FINAL_TYPE (RdgPairing, rdg_pairing, RDG, PAIRING, GObject)

/**
 * RdgPairKind:
 * @RDG_PAIR_BY_NAME: the names agree, but for how tools spell them
 * @RDG_PAIR_BY_HAND: the user said so
 * @RDG_PAIR_BY_TEMPLATE: inferred: only the template arguments differ
 * @RDG_PAIR_BY_NUMBER: inferred: only the number at the end of the name differs
 * @RDG_PAIR_LEFTOVER: inferred: each was the only one left on its side
 * @RDG_PAIR_ADDED: there is no baseline
 * @RDG_PAIR_REMOVED: there is only a baseline
 */
typedef enum {
  RDG_PAIR_BY_NAME,
  RDG_PAIR_BY_HAND,
  RDG_PAIR_BY_TEMPLATE,
  RDG_PAIR_BY_NUMBER,
  RDG_PAIR_LEFTOVER,
  RDG_PAIR_ADDED,
  RDG_PAIR_REMOVED,
} RdgPairKind;

/**
 * RdgPair:
 * @current: (nullable): a kernel or a group
 * @baseline: (nullable): its partner
 * @kind: how they came together
 */
typedef struct {
  RdgSubject *current;
  RdgSubject *baseline;
  RdgPairKind kind;
} RdgPair;

/**
 * rdg_pairing_new:
 * @group_by: (nullable): a metric such as "operator", whose values are paired in place of kernels
 * @by_hand: (nullable) (element-type utf8 utf8): maps a current kernel's name, full or short, to a baseline
 * kernel's, or to "" to keep it single
 *
 * Where one side is an excerpt, the pairs have only the launches of the other that its filter would keep.
 *
 * Returns: (transfer full): the pairing, in which no kernel of either side stands twice
 */
RdgPairing *rdg_pairing_new (RdgSubject *current, RdgSubject *baseline, const char *group_by,
                             GHashTable *by_hand);

/**
 * rdg_pairing_split:
 * @group_by: (nullable): as for rdg_pairing_new()
 *
 * Returns: (transfer container) (element-type RdgSubject): the kernels or groups that are paired
 */
GPtrArray *rdg_pairing_split (RdgSubject *subject, const char *group_by);

/**
 * rdg_pairing_can_group:
 *
 * Returns: whether any launch of @subject has a value for @group_by
 */
gboolean rdg_pairing_can_group (RdgSubject *subject, const char *group_by);

/**
 * rdg_pairing_get_current:
 *
 * Returns: (transfer none): all current launches
 */
RdgSubject *rdg_pairing_get_current (RdgPairing *self);

/**
 * rdg_pairing_get_baseline:
 *
 * Returns: (transfer none): all launches of the baseline
 */
RdgSubject *rdg_pairing_get_baseline (RdgPairing *self);

/**
 * rdg_pairing_get_group_by:
 *
 * Returns: (nullable): the metric whose values are paired, if not kernels
 */
const char *rdg_pairing_get_group_by (RdgPairing *self);

guint rdg_pairing_get_n_pairs (RdgPairing *self);

/**
 * rdg_pairing_get_pair:
 *
 * Returns: (transfer none): a pair; they are in the order of the current kernels, with the removed ones last
 */
const RdgPair *rdg_pairing_get_pair (RdgPairing *self, guint index);

/**
 * rdg_pairing_find_pair:
 * @current: a group or a kernel, or some of its launches
 *
 * Where groups are paired, a kernel that is no group still gets the pair that it would have without them.
 *
 * Returns: (transfer none) (nullable): the pair that it belongs to
 */
const RdgPair *rdg_pairing_find_pair (RdgPairing *self, RdgSubject *current);

/**
 * rdg_pairing_dup_partner:
 *
 * Some launches of a kernel, whether a filter or a click chose them, get the same launches of its partner:
 * those of the same kind of work, in the same turns. If nothing tells which those are, they get none.
 *
 * Returns: (transfer full) (nullable): what @current is to be compared with
 */
RdgSubject *rdg_pairing_dup_partner (RdgPairing *self, RdgSubject *current);

/**
 * rdg_pairing_get_name:
 * @part: either side of one of the pairs
 *
 * Returns: the name by which it pairs: a kernel's full name, or a group's value
 */
const char *rdg_pairing_get_name (RdgPairing *self, RdgSubject *part);

/* Sets @is_marked, by launch, for the current launches that go with @part of the baseline. Returns FALSE if
 * for some nothing tells which those are. */
gboolean rdg_pairing_mark_successors (RdgPairing *self, RdgSubject *part, guint8 *is_marked);

G_END_DECLS
