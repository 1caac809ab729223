/* A program that links clock.c can stop g_get_monotonic_time(), so that no load on the machine puts
 * time between two statements. */
#pragma once

void stop_clock (void);
/* It catches up at once. */
void resume_clock (void);
