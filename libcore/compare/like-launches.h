#pragma once

#include "compare/rdg-pairing.h"

/* @part is what a filter left of the pair's current side, whose launches do not match the baseline's one for
 * one. Returns the baseline's launches that did the same work, or NULL if nothing tells which those are. */
RdgSubject *find_like_launches (const RdgPair *pair, RdgSubject *part);
