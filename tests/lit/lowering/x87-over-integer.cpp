// Only the second eightbyte of the long double is shared, with an integer.
// RUN: abismith check %s --opt 0 --out %t
struct Empty {};
struct Late { Empty e; long long n; };
struct Narrow { Empty e; alignas(8) int n; };
union Wide { Late l; long double d; };
union Short { Narrow l; long double d; };

Wide wide(Wide w) { return w; }
Short narrow(Short s) { return s; }

int main() {
  return wide({{{}, 42}}).l.n != 42 || narrow({{{}, 7}}).l.n != 7;
}
