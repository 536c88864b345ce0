#include <base/rdg-limits.h>
#include <model/rdg-profile-build.h>
#include <model/rdg-spans.h>

#include "support.h"

#define N_SPANS 200
#define N_TRACKS 3

/* Spans that overlap in every way, against looking at each. Starts differ, so that the order is plain. */
static void
test_against_a_search (void)
{
  g_autoptr (RdgProfile) profile = rdg_profile_new ("spans");
  g_autoptr (RdgSpans) spans = rdg_spans_new ();
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  const char *labels[N_SPANS];
  gint64 ends[N_SPANS];

  for (int start = N_SPANS; start-- > 0;) {
    g_autofree char *label = g_strdup_printf ("%d", start);

    labels[start] = rdg_profile_intern (profile, label, -1);
    ends[start] = start + g_rand_int_range (chance, 0, start % 7 ? 10 : 100);
    rdg_spans_add (spans, start % N_TRACKS, start, ends[start], labels[start]);
  }
  for (int time = -1; time < 2 * N_SPANS; time++) {
    for (int track = 0; track < N_TRACKS; track++) {
      g_autoptr (GString) path = g_string_new (NULL);
      const char *innermost = NULL;

      for (int start = track; start < N_SPANS && start <= time; start += N_TRACKS) {
        if (ends[start] >= time + 2) {
          innermost = labels[start];
          g_string_append_printf (path, "%s%s", path->len ? " / " : "", innermost);
        }
      }
      g_assert_cmpstr (rdg_spans_find_innermost (spans, track, time, time + 2), ==, innermost);
      g_assert_cmpstr (rdg_spans_find_path (spans, track, time, time + 2, profile), ==,
                       innermost ? path->str : NULL);
    }
  }
}

static void
test_depth_limit (void)
{
  g_autoptr (RdgProfile) profile = rdg_profile_new ("spans");
  g_autoptr (RdgSpans) spans = rdg_spans_new ();

  for (int start = 0; start < 1000; start++)
    rdg_spans_add (spans, 0, start, G_MAXINT64, "x");

  g_auto (GStrv) names = g_strsplit (rdg_spans_find_path (spans, 0, 1000, 1001, profile), " / ", -1);
  g_assert_cmpuint (g_strv_length (names), ==, RDG_MAX_RANGE_DEPTH + 1);
  g_assert_cmpstr (names[0], ==, "…");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/spans/against-a-search", test_against_a_search);
  g_test_add_func ("/spans/depth-limit", test_depth_limit);
  return g_test_run ();
}
