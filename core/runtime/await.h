#pragma once

#include "aw-awaiter.h"
#include "aw-context.h"
#include "aw-delay.h"
#include "aw-frame.h"
#include "aw-language.h"
#include "aw-local.h"
#include "aw-loop.h"
#include "aw-promise.h"
#include "aw-task.h"
#include "aw-trace.h"
#include "aw-when.h"
