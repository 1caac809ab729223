#pragma once

#include "aw-types.h"

#define aw_async
#define aw_borrow(pointer) (pointer)
