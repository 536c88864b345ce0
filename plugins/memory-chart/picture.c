/* Measures a description's text, has it laid out, and gives every text its room. */

#include "picture.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In ems. */
#define PADDING_X 0.5
#define PADDING_Y 0.28
#define CELL_SPACING 0.3
#define BAR_HEIGHT 0.26
#define WORD_SPACE 0.35
#define NAME_WIDTH 6.5
#define LONGEST_VALUE 13
#define NARROWEST_BLOCK 3

#define MAX_NAME_LINES 8

/* Numbers whose text is as wide as any that is likely. */
static const double widest_numbers[] = { 88888, 8.88e6 };
#define WIDEST_RAW_NUMBER 888888888888.0
#define WIDEST_PERCENT 88.8
#define WIDEST_CHANGE "−88.8 pp"

RdgColor
tint (const RdgTheme *theme, const char *name, double amount)
{
  RdgColor color;
  RdgColor ground;

  rdg_theme_get_color (theme, name, &color);
  rdg_theme_get_color (theme, "background", &ground);
  return (RdgColor){ ground.red + (color.red - ground.red) * amount,
                     ground.green + (color.green - ground.green) * amount,
                     ground.blue + (color.blue - ground.blue) * amount };
}

static void
keep_room_for (const Picture *self, Cell *cell, double number, const char *unit)
{
  RdgValue value = rdg_value_number (number, unit);
  g_autofree char *words = format_briefly (self->formatter, &value);

  text_set (&cell->value, words);
  cell->value_room = fmax (cell->value_room, cell->value.width);
}

static void
keep_room_for_unit (const Picture *self, Cell *cell, const char *unit)
{
  g_autofree char *rate = g_strconcat (unit, "/s", NULL);
  gboolean has_rate = cell->arrow && unit_is_amount (unit);

  keep_room_for (self, cell, WIDEST_PERCENT, "%");
  for (guint i = 0; i < G_N_ELEMENTS (widest_numbers) && !g_str_equal (unit, "%"); i++) {
    double number = rdg_formatter_get_raw_units (self->formatter) ? WIDEST_RAW_NUMBER : widest_numbers[i];

    keep_room_for (self, cell, number, has_rate ? rate : unit);
  }
}

static void
init_name (const Picture *self, Text *text, const char *label, double size, gboolean is_title)
{
  g_autofree char *words = rdg_formatter_dup_text (self->formatter, label);

  text_init (text, &self->theme, words, size, is_title, is_title ? "text" : "dim");
  text_wrap (text, NAME_WIDTH * self->theme.font_size, MAX_NAME_LINES);
}

static Cell *
add_cell (Picture *self, const Quantity *quantity, const Block *block, const Arrow *arrow)
{
  Cell *cell = &self->cells[self->n_cells++];
  GPtrArray *metrics = quantity->amount.metrics[SIDE_CURRENT];

  *cell = (Cell){ quantity, block, arrow, .bar_fraction = NAN };
  init_name (self, &cell->name, quantity_get_label (quantity), NAME_SIZE, FALSE);
  text_init (&cell->value, &self->theme, "", VALUE_SIZE, FALSE, "text");
  text_init (&cell->change, &self->theme, "", CHANGE_SIZE, FALSE, "dim");
  for (guint i = 0; i < metrics->len; i++) {
    const char *unit = rdg_metric_get_unit (metrics->pdata[i]);

    if (i == 0 || rdg_metric_is_available (metrics->pdata[i])) {
      keep_room_for_unit (self, cell, unit);
      cell->has_bar |= block && g_str_equal (unit, "%");
    }
  }
  cell->value_room = fmin (cell->value_room, LONGEST_VALUE * self->theme.font_size);
  return cell;
}

static double
get_name_height (const Cell *cell)
{
  return cell->name.width > 0 ? cell->name.height : 0;
}

/* In a block the name stands above the value, which keeps the columns narrow. */
static void
measure_card (Picture *self, Card *card, Box *box)
{
  const RdgTheme *theme = &self->theme;
  const Block *block = card->block;
  double em = theme->font_size;

  init_name (self, &card->title, block->title, TITLE_SIZE, TRUE);
  box->content_width = fmax (card->title.width, NARROWEST_BLOCK * em);
  box->content_height = card->title.height + 2 * PADDING_Y * em;
  for (guint i = 0; i < block->quantities->len; i++) {
    Cell *cell = add_cell (self, block->quantities->pdata[i], block, NULL);

    cell->bounds.y =
        box->content_height - PADDING_Y * em + (get_name_height (cell) > 0 ? CELL_SPACING * em : 0);
    cell->bounds.height = get_name_height (cell) + cell->value.height + (cell->has_bar ? BAR_HEIGHT * em : 0);
    box->content_height = rect_bottom (&cell->bounds) + (cell->has_bar ? 1.8 : 1) * PADDING_Y * em;
    box->content_width =
        fmax (box->content_width, fmax (cell->name.width, cell->value_room + self->change_room));
  }
  box->content_width += 2 * PADDING_X * em;
}

static void
measure_blocks (Picture *self)
{
  GPtrArray *blocks = self->description->blocks;
  guint column = 0;

  for (guint i = 0; i < blocks->len; i++) {
    const Block *block = blocks->pdata[i];
    Box *box = &self->layout.boxes[i];

    column += i > 0 && block->column != ((Block *) blocks->pdata[i - 1])->column;
    *box = (Box){ column, block->parent ? block->parent->index : NO_BOX };
    self->cards[i] = (Card){ block, box };
    measure_card (self, &self->cards[i], box);
  }
}

static void
measure_arrows (Picture *self)
{
  for (guint i = 0; i < self->layout.n_links; i++) {
    const Arrow *arrow = self->description->arrows->pdata[i];
    Link *link = &self->layout.links[i];
    Cell *cell = arrow->quantity ? add_cell (self, arrow->quantity, NULL, arrow) : NULL;

    *link = (Link){ arrow->from->index, arrow->to->index };
    self->strokes[i] = (Stroke){ arrow, link, cell };
    if (cell) {
      link->name_width = cell->name.width > 0 ? cell->name.width + WORD_SPACE * self->theme.font_size : 0;
      link->value_width = cell->value_room + self->change_room;
      link->label_height = fmax (cell->value.height, cell->name.height);
    }
  }
}

static void
colour_card (const Picture *self, Card *card)
{
  const RdgTheme *theme = &self->theme;
  const char *level = card->block->level;
  gboolean is_plain_child = !level && card->block->parent && !card->box->has_children;

  card->fill = level ? tint (theme, level, theme->is_dark ? 0.14 : 0.08)
                     : tint (theme, is_plain_child ? "background" : "surface", 1);
  card->outline = level ? tint (theme, level, 0.6) : tint (theme, "border", is_plain_child ? 0.6 : 1);
}

/* Returns the first cell that is not the card's. */
static Cell *
place_card (Picture *self, Card *card, Cell *cell)
{
  const Box *box = card->box;
  double em = self->theme.font_size;
  double top = box->rect.y + (box->has_children ? 0 : (box->rect.height - box->content_height) / 2);
  double x = box->rect.x + PADDING_X * em;
  double width = box->rect.width - 2 * PADDING_X * em;

  colour_card (self, card);
  text_place (&card->title, (Rect){ x, top + PADDING_Y * em, width, card->title.height }, 0);
  for (; cell < self->cells + self->n_cells && cell->block == card->block; cell++) {
    double y = top + cell->bounds.y;

    cell->bounds = (Rect){ x, y, width, cell->bounds.height };
    cell->value_rect = (Rect){ x, y + get_name_height (cell), width, cell->value.height };
    cell->bar = (Rect){ x, rect_bottom (&cell->value_rect), width, BAR_HEIGHT * em };
    text_place (&cell->name, (Rect){ x, y, width, cell->name.height }, 0);
  }
  return cell;
}

static void
place_label (const Link *link, Cell *cell)
{
  cell->bounds = link->name;
  cell->bounds.width = rect_right (&link->value) - link->name.x;
  cell->value_rect = link->value;
  text_place (&cell->name, link->name, link->kind == ROUTE_VERTICAL ? 1 : 0);
}

static double
measure_change (const RdgTheme *theme)
{
  Text sample = { 0 };

  text_init (&sample, theme, WIDEST_CHANGE, CHANGE_SIZE, FALSE, "dim");
  text_clear (&sample);
  return sample.width;
}

Picture *
picture_new (const Description *description, const RdgTheme *theme, RdgFormatter *formatter,
             gboolean has_room_for_change)
{
  Picture *self = g_new0 (Picture, 1);
  guint n_blocks = description->blocks->len;
  guint n_arrows = description->arrows->len;

  self->description = description;
  self->theme = *theme;
  self->palette = (Palette){
    .background = tint (theme, "background", 1),
    .trough = tint (theme, "dim", 0.22),
    .faintest = tint (theme, "text", 0.25),
    .mark = tint (theme, "warning", 1),
    .mark_fill = tint (theme, "warning", 0.16),
    .focus = tint (theme, "accent", 1),
  };
  self->formatter = g_object_ref (formatter);
  self->change_room = has_room_for_change ? measure_change (theme) : 0;
  self->layout =
      (Layout){ theme->font_size, g_new0 (Box, n_blocks), n_blocks, g_new0 (Link, n_arrows), n_arrows };
  self->cards = g_new0 (Card, n_blocks);
  self->strokes = g_new0 (Stroke, n_arrows);
  self->cells = g_new0 (Cell, description->quantities->len);

  measure_blocks (self);
  measure_arrows (self);
  layout_compute (&self->layout);

  Cell *cell = self->cells;
  for (guint i = 0; i < n_blocks; i++)
    cell = place_card (self, &self->cards[i], cell);
  for (guint i = 0; i < n_arrows; i++)
    if (self->strokes[i].cell)
      place_label (self->strokes[i].link, self->strokes[i].cell);
  picture_add_frame (self);
  return self;
}

void
picture_free (Picture *self)
{
  for (guint i = 0; i < self->layout.n_boxes; i++)
    text_clear (&self->cards[i].title);
  for (guint i = 0; i < self->n_cells; i++) {
    text_clear (&self->cells[i].name);
    text_clear (&self->cells[i].value);
    text_clear (&self->cells[i].change);
  }
  text_clear (&self->subject);
  text_clear (&self->headline);
  g_array_unref (self->keys);
  g_object_unref (self->formatter);
  g_free (self->layout.boxes);
  g_free (self->layout.links);
  g_free (self->cards);
  g_free (self->strokes);
  g_free (self->cells);
  g_free (self);
}
