#pragma once

#include "aw-frame.h"

/* Gives "n = 3, ratio = 0.5". It follows no pointer of the user's. */
char *aw_frame_describe_variables (const AwFrame *frame);
