/* Times the main loop of a window that runs in this process. All times are in milliseconds. */

#pragma once

#include <gtk/gtk.h>

typedef struct {
  double elapsed; /* without the waits for the display's next frame, during which nothing works */
  double longest_stall;
} Lap;

/* On the system's monotonic clock, which other processes share. */
double loop_watch_now (void);

void loop_watch_install (GtkWindow *window);
void loop_watch_start_lap (void);

/* Runs the loop until a frame has reached the display, and returns the lap so far. */
Lap loop_watch_await_frame (void);

/* Runs the loop until no worker runs, nothing is pending, and all that they changed is on the display. */
Lap loop_watch_finish_lap (void);
