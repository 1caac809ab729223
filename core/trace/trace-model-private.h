#pragma once

#include "trace-model.h"

G_BEGIN_DECLS

/* Empties the recorder as trace_model_flush() does, which must follow before the model is read. */
void trace_model_absorb (TraceModel *self);

G_END_DECLS
