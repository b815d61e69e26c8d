// A copy keeps its value when the original changes.
typedef struct { long a[4]; } Big;

int main(void) {
  Big x = {{1, 2, 3, 4}};
  Big y = x;
  x.a[0] = 9;
  return y.a[0] != 1;
}
