#define N_ITEMS 3
ITEM (1)
ITEM (2)

ITEM (3)
#undef ITEM
