#pragma once

/* Suits malloc to a program that runs briefly. Call it first. */
void tune_heap (void);
