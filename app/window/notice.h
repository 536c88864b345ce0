#pragma once

#include <adwaita.h>

/* A bar below the header for what must be read in full: an error, warnings, or an offer. Unlike a toast it
 * wraps, and stays until it is closed or replaced. */
#define APP_TYPE_NOTICE (app_notice_get_type ())
G_DECLARE_FINAL_TYPE (AppNotice, app_notice, APP, NOTICE, GtkBox)

typedef enum {
  NOTICE_NEWS,
  NOTICE_WARNING,
  NOTICE_ERROR,
} NoticeKind;

AppNotice *app_notice_new (void);
void app_notice_show (AppNotice *self, NoticeKind kind, const char *text);

/* Adds a button to what is shown. @accepted is called with @data, which is destroyed when the notice goes. */
void app_notice_offer (AppNotice *self, const char *label, void (*accepted) (gpointer data), gpointer data,
                       GDestroyNotify destroy);
void app_notice_dismiss (AppNotice *self);
