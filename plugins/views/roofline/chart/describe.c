/* The picture in words: labels, tooltips, and the description for those who cannot see it. */

#include <base/rdg-text.h>
#include <glib/gi18n-lib.h>

#include "../model/notes.h"
#include "plot.h"

#define LONGEST_NAME 120
#define MAX_DESCRIBED 12

static void
add_sentence (const Plot *self, GString *out, const char *text_with_terms)
{
  g_autofree char *text = rdg_formatter_dup_text (self->scene->content.formatter, text_with_terms);

  if (text)
    rdg_text_add_line (out, "%s", text);
}

char *
plot_name_line (const Plot *self, const Line *line, guint detail)
{
  RdgFormatter *formatter = self->scene->content.formatter;
  g_autofree char *label = quantity_dup_label (line->quantity, formatter);
  g_autofree char *name = line->is_baseline ? g_strdup_printf (_ ("baseline %s"), label) : g_strdup (label);

  if (detail == 0)
    return g_steal_pointer (&name);

  g_autofree char *peak = quantity_dup_rate (line->quantity, line->roof->peak, formatter);
  return detail == 1 ? g_strdup_printf ("%s %s", name, peak)
                     : g_strdup_printf ("%s %s (%s)", name, peak, peak_source_get_tag (line->roof->source));
}

static gboolean
is_baselines_only_source (const Plot *self, PeakSource source)
{
  gboolean is_only = FALSE;

  for (guint i = 0; i < self->lines->len; i++) {
    const Line *line = &g_array_index (self->lines, Line, i);

    if (line->is_baseline && line->roof->source != source)
      return FALSE;
    is_only |= line->is_baseline;
  }
  return is_only;
}

char *
plot_name_sources (const Plot *self, PeakSource usual, gboolean is_brief)
{
  GString *out = g_string_new (NULL);

  if (is_brief)
    g_string_printf (out, _ ("Roofs: %s"), peak_source_get_tag (usual));
  else
    /* Translators: as in “Roofs from the data sheet”. */
    g_string_printf (out, _ ("Roofs %s"), peak_source_describe (usual));
  for (PeakSource source = 0; source < SOURCE_NONE; source++) {
    gboolean has_baseline = source != usual && is_baselines_only_source (self, source);
    guint count = has_baseline;

    if (has_baseline)
      g_string_append_printf (out, "; %s", _ ("baseline"));
    for (guint i = 0; source != usual && i < self->lines->len; i++) {
      const Line *line = &g_array_index (self->lines, Line, i);
      g_autofree char *name = line->roof->source == source && !(has_baseline && line->is_baseline)
                                  ? plot_name_line (self, line, 0)
                                  : NULL;

      if (name)
        g_string_append_printf (out, "%s %s", count++ ? "," : ";", name);
    }
    if (count > 0)
      g_string_append_printf (out, ": %s", peak_source_get_tag (source));
  }
  return g_string_free (out, FALSE);
}

GPtrArray *
plot_list_notes (const Plot *self)
{
  const Scene *scene = self->scene;
  GPtrArray *notes = survey_list_notes (scene->survey, scene->hardware, self->mode != MODE_KERNELS,
                                        scene->content.formatter);
  guint n_pointless = 0;

  for (guint i = 0; i < scene->moves->len; i++) {
    const Move *move = &g_array_index (scene->moves, Move, i);

    n_pointless +=
        move->before.reading.absence != ABSENCE_NONE && move->after->reading.absence == ABSENCE_NONE;
  }
  if (scene_mixes_models_and_counts (self->scene))
    g_ptr_array_add (
        notes,
        g_strdup (_ ("The baseline has no points here, since only one of the runs has modelled work.")));
  if (n_pointless > 0) {
    g_autofree char *note =
        g_strdup_printf (ngettext ("The baseline has no point for %'u {kernel}.",
                                   "The baseline has no point for %'u {kernels}.", n_pointless),
                         n_pointless);

    g_ptr_array_add (notes, rdg_formatter_dup_text (scene->content.formatter, note));
  }
  return notes;
}

char *
plot_describe_emptiness (const Plot *self)
{
  GString *out = g_string_new (_ ("There is nothing to put on a roofline."));
  g_autoptr (GPtrArray) notes = self->scene ? plot_list_notes (self) : g_ptr_array_new ();

  for (guint i = 0; i < notes->len; i++)
    rdg_text_add_line (out, "%s", (const char *) notes->pdata[i]);
  return g_string_free (out, FALSE);
}

static void
add_point (const Plot *self, GString *out, const Survey *survey, const Reading *reading, guint level)
{
  RdgFormatter *formatter = self->scene->content.formatter;
  Point point;

  if (!reading_get_point (reading, reading->work, level, &point))
    return;

  const Quantity *work = survey_get_quantity (survey, reading->work);
  g_autofree char *where = quantity_dup_label (survey_get_quantity (survey, level), formatter);
  g_autofree char *intensity = rdg_formatter_dup_number (formatter, point.intensity, NULL);
  g_autofree char *rate = quantity_dup_rate (work, point.rate, formatter);
  g_autofree char *roof = point_describe_roof (&point, survey->reader->scheme, reading, formatter);
  const char *unit = work->is_integer ? _ ("OP/byte") : _ ("FLOP/byte");
  if (survey->reader->scheme->is_modelled)
    rdg_text_add_line (out, _ ("Modelled from shapes, not measured: %s %s"), intensity, unit);
  else
    rdg_text_add_line (out, _ ("Intensity at %s: %s %s"), where, intensity, unit);
  rdg_text_add_line (out, work->is_integer ? _ ("Rate: %s (integer)") : _ ("Rate: %s"), rate);
  rdg_text_add_line (out, "%s", roof);
  if (point.reached > ABOVE_ROOF && survey->reader->scheme->is_modelled)
    rdg_text_add_line (out, "%s", _ ("The cache held some of the modelled bytes, or the roof is too low."));
  else if (point.reached > ABOVE_ROOF)
    rdg_text_add_line (out, "%s",
                       point.reached > FAR_ABOVE_ROOF
                           ? _ ("This is above the roof: the peak is too low, or a counter is wrong.")
                           : _ ("This is a little above the roof."));
}

static void
add_dot (const Plot *self, GString *out, const Dot *dot, guint level, gboolean is_baseline)
{
  const Survey *survey = is_baseline ? self->scene->baseline : self->scene->survey;
  g_autofree char *name = rdg_text_elide (rdg_subject_get_label (dot->subject), LONGEST_NAME);
  g_autofree char *share = rdg_formatter_dup_number (self->scene->content.formatter, 100 * dot->share, "%");

  rdg_text_add_line (out, is_baseline ? _ ("Baseline: %s") : "%s", name);
  if (level != RDG_NO_INDEX) {
    add_point (self, out, survey, &dot->reading, level);
  } else {
    Point highest = reader_find_highest (survey->reader, &dot->reading);
    g_autofree char *roof =
        point_describe_roof (&highest, survey->reader->scheme, &dot->reading, self->scene->content.formatter);

    rdg_text_add_line (out, "%s", roof);
  }
  rdg_text_add_line (out, _ ("%s of the time"), share);
  if (!survey->reader->scheme->is_modelled &&
      rdg_profile_get_combination (survey->reader->profile) == RDG_COMBINATION_JOIN)
    rdg_text_add_line (out, _ ("%s The counters are borrowed from another capture."), RDG_BORROWED_MARK);
  for (guint i = 0; i < survey->reader->scheme->n_caveats; i++) {
    g_autofree char *text =
        caveat_dup_text (&survey->reader->scheme->caveats[i], self->scene->content.formatter);

    if (dot->caveats & 1U << i)
      rdg_text_add_line (out, _ ("Note: %s"), text);
  }
}

static void
add_speck (const Plot *self, GString *out, guint index)
{
  const Survey *survey = self->scene->survey;
  const Speck *speck = &g_array_index (survey->specks, Speck, index);
  RdgProfile *profile = survey->reader->profile;
  guint launch = rdg_subject_get_launch (survey->reader->subject, speck->position);
  guint device = rdg_profile_get_launch_device (profile, launch);
  g_autofree char *name = rdg_text_elide (
      rdg_profile_get_short_name (profile, rdg_profile_get_launch_kernel (profile, launch)), LONGEST_NAME);
  g_autofree char *number = g_strdup_printf (_ ("{Launch} %u"), launch);
  Reading reading;

  rdg_text_add_line (out, "%s", name);
  add_sentence (self, out, number);
  if (rdg_profile_get_n_devices (profile) > 1 && device != RDG_NO_INDEX &&
      rdg_profile_get_device (profile, device)->name)
    g_string_append_printf (out, ", %s", rdg_profile_get_device (profile, device)->name);
  reading_init (&reading);
  reader_read (survey->reader, speck->position, &reading);
  add_point (self, out, survey, &reading, speck->level);
}

static void
add_cell (const Plot *self, GString *out, guint cell)
{
  const Range *range = &self->range;
  RdgFormatter *formatter = self->scene->content.formatter;
  guint count = self->cloud.cells[cell];
  guint row = cell / self->cloud.columns;
  double across = (cell % self->cloud.columns + 0.5) * self->cloud.cell / self->frame.width;
  double down = (row + 0.5) * self->cloud.cell / self->frame.height;
  g_autofree char *intensity = rdg_formatter_dup_number (
      formatter, pow (10, range->left + across * (range->right - range->left)), "FLOP/byte");
  g_autofree char *rate = rdg_formatter_dup_number (
      formatter, pow (10, range->top - down * (range->top - range->bottom)), "FLOP/s");

  rdg_text_add_line (out, ngettext ("%'u point near %s and %s", "%'u points near %s and %s", count), count,
                     intensity, rate);
}

static void
add_roof (const Plot *self, GString *out, const Line *line)
{
  g_autofree char *name = plot_name_line (self, line, line->roof != NULL);

  rdg_text_add_line (out, "%s, %s", name,
                     line->roof ? peak_source_describe (line->roof->source) : _ ("with no known roof"));
  if (line->roof && line->roof->is_idle)
    add_sentence (self, out, _ ("No {kernel} does this kind of work."));
  add_sentence (self, out, line->quantity->description);
}

static void
add_row (const Plot *self, GString *out, const Row *row)
{
  const Survey *survey = self->scene->survey;

  if (row->kind == ROW_LEVEL || row->kind == ROW_WORK)
    add_roof (self, out,
              &(Line) { survey_get_quantity (survey, row->index),
                        roofs_find (survey->roofs->pdata[self->scene->hardware], row->index) });
  else if (row->kind == ROW_KERNEL)
    add_dot (self, out, &g_array_index (survey->dots, Dot, row->index), RDG_NO_INDEX, FALSE);
}

char *
plot_describe_target (const Plot *self, Target target)
{
  GString *out = g_string_new (NULL);
  const Mark *mark = target.kind == TARGET_MARK ? &g_array_index (self->marks, Mark, target.index) : NULL;

  if (mark && mark->dot)
    add_dot (self, out, mark->dot, mark->level, mark->is_baseline);
  else if (mark || target.kind == TARGET_SPECK)
    add_speck (self, out, mark ? mark->speck : target.index);
  else if (target.kind == TARGET_CELL)
    add_cell (self, out, target.index);
  else if (target.kind == TARGET_LINE)
    add_roof (self, out, &g_array_index (self->lines, Line, target.index));
  else if (target.kind == TARGET_ROW)
    add_row (self, out, &g_array_index (self->rows, Row, target.index));
  return g_string_free (out, out->len == 0);
}

static void
add_shown (const Plot *self, GString *out, Facet facet, const char *title)
{
  g_autoptr (GArray) items = survey_list_items (self->scene->survey, self->scene->hardware, facet);
  guint count = 0;

  add_sentence (self, out, title);
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index (items, Item, i);

    if (!visibility_shows (&self->visibility, facet, item->key) || count++ >= MAX_DESCRIBED)
      continue;

    g_autofree char *name = facet == FACET_KERNEL
                                ? rdg_text_elide (item->label, LONGEST_NAME)
                                : rdg_formatter_dup_text (self->scene->content.formatter, item->label);
    g_string_append_printf (out, "%s %s", count > 1 ? "," : "", name);
  }
  if (count > MAX_DESCRIBED)
    g_string_append_printf (out, ngettext (" and %'u more", " and %'u more", count - MAX_DESCRIBED),
                            count - MAX_DESCRIBED);
}

static void
add_axes (const Plot *self, GString *out)
{
  RdgFormatter *formatter = self->scene->content.formatter;
  g_autofree char *left = rdg_formatter_dup_number (formatter, pow (10, self->range.left), NULL);
  g_autofree char *right = rdg_formatter_dup_number (formatter, pow (10, self->range.right), "FLOP/byte");
  g_autofree char *bottom = rdg_formatter_dup_number (formatter, pow (10, self->range.bottom), "FLOP/s");
  g_autofree char *top = rdg_formatter_dup_number (formatter, pow (10, self->range.top), "FLOP/s");

  rdg_text_add_line (out, _ ("Axes: %s to %s across, %s to %s up"), left, right, bottom, top);
}

char *
plot_describe (Plot *self)
{
  if (!plot_has_picture (self))
    return plot_describe_emptiness (self);

  const char *const modes[N_MODES] = { _ ("A roofline with a dot for each {kernel}"),
                                       _ ("A roofline with a dot for each {launch}"),
                                       _ ("A roofline with the density of the {launches}"),
                                       _ ("A roofline with each {device}’s latest {launch}") };
  const Scene *scene = self->scene;
  g_autoptr (GArray) lines = plot_list_lines (self);
  g_autoptr (GArray) marks = plot_list_selected_marks (self);
  GString *out = g_string_new (NULL);

  if (!self->has_range)
    plot_fit (self);
  add_sentence (self, out,
                plot_is_modelled (self) && self->mode == MODE_KERNELS
                    ? _ ("A roofline with a modelled dot for each operator")
                    : modes[self->mode]);
  add_shown (self, out, FACET_KERNEL, plot_is_modelled (self) ? _ ("Operators:") : _ ("{Kernels}:"));
  add_shown (self, out, FACET_LEVEL, _ ("Dots at:"));
  rdg_text_add_line (out, "%s", _ ("Roofs:"));
  for (guint i = 0; i < lines->len; i++) {
    g_autofree char *name = plot_name_line (self, &g_array_index (lines, Line, i), 2);

    g_string_append_printf (out, "%s %s", i ? ";" : "", name);
  }
  add_axes (self, out);
  if (marks->len > 0) {
    g_autofree char *name = rdg_text_elide (rdg_subject_get_label (scene->selected->subject), LONGEST_NAME);

    rdg_text_add_line (out, _ ("Selected: %s"), name);
  }
  for (guint i = 0; i < marks->len; i++)
    add_point (self, out, scene->survey, &scene->selected->reading, g_array_index (marks, Mark, i).level);
  return g_string_free (out, FALSE);
}
