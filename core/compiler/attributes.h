/* Attributes, as __attribute__ ((a, b (c))) or [[a, gnu::b (c)]]. libclang shows few of them. */
#pragma once

#include "unit.h"

/* The tokens that name the attributes in a part of a declaration, as guints. */
GArray *find_attributes (const Unit *unit, guint first, guint last);
/* The name without the underscores that may surround it. */
const char *attribute_get_name (Unit *unit, guint token);
/* The attribute's last token. */
guint attribute_get_last (const Unit *unit, guint token);
/* The nearest token, from this one back, that is not in a list of attributes. */
guint skip_attributes_back (const Unit *unit, guint token);
