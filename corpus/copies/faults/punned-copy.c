// memcpy orders the accesses on its two sides, which the optimiser would take
// to be unrelated because their types differ. It shows at -O2.
typedef struct { int a[64]; } Ints;
typedef struct { float a[64]; } Floats;

__attribute__((noinline)) float reinterpret(int written, int read) {
  Ints bits;
  Floats numbers;
  bits.a[written] = 0x40400000;
  __builtin_memcpy(&numbers, &bits, sizeof bits);
  return numbers.a[read];
}

volatile int five = 5;
int main(void) { return reinterpret(five, five) != 3.0f; }
