#pragma once

#include <adwaita.h>

/* Called with @owner, unless the user cancels or @owner is gone. */
typedef void (*AnswerFunc) (GtkWidget *owner, const char *text);

void ask_for_name (GtkWidget *owner, const char *heading, const char *suggestion, const char *verb,
                   AnswerFunc answered);
void ask_to_destroy (GtkWidget *owner, const char *heading, const char *body, const char *verb,
                     AnswerFunc confirmed);
