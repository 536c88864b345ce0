#include "visibility.h"

#include <glib/gi18n-lib.h>

void
visibility_init (Visibility *self)
{
  for (guint i = 0; i < N_FACETS; i++) {
    self->hides_the_rest[i] = FALSE;
    self->exceptions[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  }
}

void
visibility_clear (Visibility *self)
{
  for (guint i = 0; i < N_FACETS; i++)
    g_clear_pointer (&self->exceptions[i], g_hash_table_unref);
}

gboolean
visibility_is_filtered (const Visibility *self, Facet facet)
{
  return self->hides_the_rest[facet] || g_hash_table_size (self->exceptions[facet]) > 0;
}

gboolean
visibility_shows (const Visibility *self, Facet facet, const char *key)
{
  return !visibility_is_filtered (self, facet) ||
         g_hash_table_contains (self->exceptions[facet], key) == self->hides_the_rest[facet];
}

void
visibility_set (Visibility *self, Facet facet, const char *key, gboolean is_shown)
{
  if (!is_shown == !self->hides_the_rest[facet])
    g_hash_table_add (self->exceptions[facet], g_strdup (key));
  else
    g_hash_table_remove (self->exceptions[facet], key);
}

void
visibility_choose (Visibility *self, Facet facet, GArray *items, const char *group)
{
  g_hash_table_remove_all (self->exceptions[facet]);
  self->hides_the_rest[facet] = group != NULL;
  for (guint i = 0; group && i < items->len; i++)
    if (g_str_equal (g_array_index (items, Item, i).group, group))
      visibility_set (self, facet, g_array_index (items, Item, i).key, TRUE);
}

const char *
visibility_get_choice (const Visibility *self, Facet facet, GArray *items)
{
  const char *group = NULL;

  for (guint i = 0; i < items->len && !group && visibility_is_filtered (self, facet); i++)
    if (visibility_shows (self, facet, g_array_index (items, Item, i).key))
      group = g_array_index (items, Item, i).group;
  for (guint i = 0; group && i < items->len; i++) {
    const Item *item = &g_array_index (items, Item, i);

    if (visibility_shows (self, facet, item->key) != (g_strcmp0 (item->group, group) == 0))
      return NULL;
  }
  return group;
}

gboolean
visibility_toggle (Visibility *self, Facet facet, GArray *items, const char *group)
{
  gboolean isolates = g_strcmp0 (visibility_get_choice (self, facet, items), group) != 0;

  visibility_choose (self, facet, items, isolates ? group : NULL);
  return isolates;
}

GArray *
survey_list_items (const Survey *self, guint hardware, Facet facet)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  for (guint i = 0; facet == FACET_KERNEL && i < self->dots->len; i++) {
    const Dot *dot = &g_array_index (self->dots, Dot, i);
    const char *name = rdg_profile_get_kernel_name (self->reader->profile, dot->kernel);

    if (dot->reading.absence == ABSENCE_NONE)
      g_array_append_vals (items, &(Item){ name, name, rdg_subject_get_label (dot->subject) }, 1);
  }
  for (guint i = 0; facet != FACET_KERNEL && i < self->reader->scheme->n_quantities; i++) {
    const Quantity *quantity = survey_get_quantity (self, i);
    Item item = { quantity->id, quantity->is_level ? quantity->id : quantity->precision, quantity->label };

    if (facet == FACET_LEVEL ? self->has_points_at[i]
                             : quantity->is_level == (facet == FACET_BANDWIDTH) &&
                                   roofs_find (self->roofs->pdata[hardware], i))
      g_array_append_val (items, item);
  }
  return items;
}

static void
append_choices (GString *out, GArray *items, gboolean by_group)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index (items, Item, i);
    const char *name = by_group ? item->group : item->key;
    g_autofree char *lower = g_ascii_strdown (name, -1);

    if (g_hash_table_add (seen, (gpointer) name))
      g_string_append_printf (out, "%s%s", out->len ? ", " : "", lower);
  }
}

static gboolean
choose_by_option (Visibility *self, Facet facet, GArray *items, const char *option, RdgOptions *options,
                  GError **error)
{
  const char *const *given = rdg_options_get_all (options, option);

  if (!*given || g_strv_contains (given, "all"))
    return TRUE;
  self->hides_the_rest[facet] = TRUE;
  for (; *given; given++) {
    g_autoptr (GString) choices = g_string_new ("all");
    gboolean is_known = FALSE;

    for (guint i = 0; i < items->len; i++) {
      const Item *item = &g_array_index (items, Item, i);

      if (g_ascii_strcasecmp (item->group, *given) == 0 || g_ascii_strcasecmp (item->key, *given) == 0) {
        visibility_set (self, facet, item->key, TRUE);
        is_known = TRUE;
      }
    }
    append_choices (choices, items, TRUE);
    if (!is_known)
      return rdg_fail (error, RDG_ERROR_USAGE, _ ("--%s: this profile has no “%s”; choose from: %s"), option,
                       *given, choices->str);
  }
  return TRUE;
}

static gboolean
hide (Visibility *self, GArray *const *items, const char *name, GError **error)
{
  g_autoptr (GString) roofs = g_string_new (NULL);

  for (Facet facet = 0; facet <= FACET_KERNEL; facet++) {
    for (guint i = 0; i < items[facet]->len; i++) {
      const Item *item = &g_array_index (items[facet], Item, i);

      if (g_str_equal (item->key, name) || g_str_equal (item->label, name)) {
        visibility_set (self, facet, item->key, FALSE);
        return TRUE;
      }
    }
  }
  append_choices (roofs, items[FACET_COMPUTE], FALSE);
  append_choices (roofs, items[FACET_BANDWIDTH], FALSE);
  return rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("--hide: “%s” is neither a kernel with a point nor one of the roofs: %s"), name,
                   roofs->str);
}

gboolean
visibility_read_options (Visibility *self, const Survey *survey, guint hardware, RdgOptions *options,
                         GError **error)
{
  static const char *const names[N_FACETS] = { "compute-peak", "bandwidth-peak", NULL, "kernel-bandwidth" };
  GArray *items[N_FACETS];
  gboolean is_sound = TRUE;

  for (Facet facet = 0; facet < N_FACETS; facet++) {
    items[facet] = survey_list_items (survey, hardware, facet);
    if (is_sound && names[facet])
      is_sound = choose_by_option (self, facet, items[facet], names[facet], options, error);
  }
  for (const char *const *name = rdg_options_get_all (options, "hide"); is_sound && *name; name++)
    is_sound = hide (self, items, *name, error);
  for (Facet facet = 0; facet < N_FACETS; facet++)
    g_array_unref (items[facet]);
  return is_sound;
}

static guint
get_launch (const Survey *self, guint speck)
{
  return rdg_subject_get_launch (self->reader->subject, g_array_index (self->specks, Speck, speck).position);
}

static guint
keep_latest (const Survey *self, guint *indexes, guint count)
{
  RdgProfile *profile = self->reader->profile;
  guint n_devices = rdg_profile_get_n_devices (profile);
  g_autofree guint *latest = g_new0 (guint, n_devices + 1);
  guint n_kept = 0;

  for (guint i = 0; i < count; i++) {
    guint launch = get_launch (self, indexes[i]);

    latest[MIN (rdg_profile_get_launch_device (profile, launch), n_devices)] = launch;
  }
  for (guint i = 0; i < count; i++) {
    guint launch = get_launch (self, indexes[i]);

    if (latest[MIN (rdg_profile_get_launch_device (profile, launch), n_devices)] == launch)
      indexes[n_kept++] = indexes[i];
  }
  return n_kept;
}

GArray *
survey_list_specks (const Survey *self, const Visibility *visibility, gboolean only_latest)
{
  RdgProfile *profile = self->reader->profile;
  guint n_specks = self->specks ? self->specks->len : 0;
  GArray *shown = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_specks + 1);
  guint *indexes = (guint *) shown->data;
  gboolean is_by_kernel = visibility_is_filtered (visibility, FACET_KERNEL);
  g_autofree gboolean *shows_kernel = g_new0 (gboolean, rdg_profile_get_n_kernels (profile) + 1);
  gboolean shows_level[MAX_QUANTITIES] = { FALSE };
  guint count = 0;

  for (guint i = 0; i < self->reader->scheme->n_quantities; i++)
    shows_level[i] = visibility_shows (visibility, FACET_LEVEL, survey_get_quantity (self, i)->id);
  for (guint i = 0; i < rdg_profile_get_n_kernels (profile); i++)
    shows_kernel[i] = visibility_shows (visibility, FACET_KERNEL, rdg_profile_get_kernel_name (profile, i));
  for (guint i = 0; i < n_specks; i++)
    if (shows_level[g_array_index (self->specks, Speck, i).level] &&
        (!is_by_kernel || shows_kernel[rdg_profile_get_launch_kernel (profile, get_launch (self, i))]))
      indexes[count++] = i;
  return g_array_set_size (shown, only_latest ? keep_latest (self, indexes, count) : count);
}
