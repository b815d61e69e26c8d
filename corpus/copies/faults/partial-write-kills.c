// Writing one element of a copy leaves the others in use.
typedef struct { long a[4]; } Big;

int main(void) {
  Big x = {{1, 2, 3, 4}};
  Big y = x;
  x.a[0] = 9;
  y.a[1] = 5;
  return y.a[0] != 1;
}
