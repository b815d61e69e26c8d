// A misaligned member cannot be a return slot.
typedef struct { long a[4]; } Big;
typedef struct __attribute__((packed)) { char c; Big big; } Packed;
Big own_misalignment(void);

#ifdef CALLEE
static void *volatile seen;
Big own_misalignment(void) { Big r; seen = &r; r.a[0] = (unsigned long)seen % _Alignof(Big); return r; }
#else
int main(void) { _Alignas(16) Packed p; p.big = own_misalignment(); return p.big.a[0] != 0; }
#endif
