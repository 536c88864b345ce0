/* Findings as the rows of a table. There may be very many, so they are worded on all cores. */

#pragma once

#include <findings/rdg-review.h>
#include <format/rdg-formatter.h>
#include <table/rdg-table.h>

typedef struct _FindingRows FindingRows;

FindingRows *finding_rows_new (RdgFormatter *formatter);

/* @subject is NULL for a finding about the run, and @total is the time that its gain is a share of. */
void finding_rows_add (FindingRows *self, RdgSubject *subject, double total, const RdgRemark *remark,
                       guint rank);

/* The table takes over the rows. */
RdgTable *finding_rows_free_to_table (FindingRows *self);
