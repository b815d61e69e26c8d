// The body of a weak function says nothing: the linker may choose another.
typedef struct { long a[4]; } Big;

#ifdef CALLEE
Big next(const Big *from) { Big r = {{0}}; r.a[0] = from->a[0] + 1; return r; }
#else
__attribute__((weak)) Big next(const Big *from) { Big r = {{0}}; return r; }
int main(void) { Big x = {{1}}; x = next(&x); return x.a[0] != 2; }
#endif
