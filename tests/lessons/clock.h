/* Stops the clock that the library's timers go by, so that none of them expires. */
#pragma once

void clock_stop (void);
/* It catches up at once. */
void clock_start (void);
