// A global cannot be the return slot of a callee that may read it.
typedef struct { long a[4]; } Big;
extern Big global;
Big swap_global(void);

#ifdef CALLEE
Big global = {{1, 2}};
Big swap_global(void) { Big r = {{0}}; r.a[0] = global.a[1]; r.a[1] = global.a[0]; return r; }
#else
int main(void) { global = swap_global(); return global.a[1] != 1; }
#endif
