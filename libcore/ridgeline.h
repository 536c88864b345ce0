/* What every plugin needs. The rest of libcore (charts, readers, source) is included by its own name. */

#pragma once

#include "rdg-version.h"

#include "base/rdg-error.h"
#include "base/rdg-limits.h"
#include "base/rdg-number.h"
#include "base/rdg-paths.h"
#include "base/rdg-text.h"
#include "bus/rdg-bus.h"
#include "compare/rdg-difference.h"
#include "compare/rdg-pairing.h"
#include "findings/rdg-analyzer.h"
#include "findings/rdg-collect.h"
#include "format/rdg-formatter.h"
#include "io/rdg-input.h"
#include "io/rdg-json.h"
#include "model/rdg-kernel-name.h"
#include "model/rdg-profile-build.h"
#include "model/rdg-subject.h"
#include "model/rdg-unit.h"
#include "pack/rdg-pack.h"
#include "plugin/rdg-command.h"
#include "plugin/rdg-importer.h"
#include "plugin/rdg-registry.h"
#include "table/rdg-table.h"
