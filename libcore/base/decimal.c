/* printf works with numbers of any length. In the usual range, 128-bit integers give the same digits. */

#include "base/decimal.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/rdg-number.h"

#define FEW_DIGITS 15
#define ALL_DIGITS 17
#define SMALLEST 1e-3
#define LARGEST 1e14

#ifdef __SIZEOF_INT128__

static const guint64 powers_of_ten[] = {
  1U,
  10U,
  100U,
  1000U,
  10000U,
  100000U,
  1000000U,
  10000000U,
  100000000U,
  1000000000U,
  10000000000U,
  100000000000U,
  1000000000000U,
  10000000000000U,
  100000000000000U,
  1000000000000000U,
  10000000000000000U,
  100000000000000000U,
  1000000000000000000U,
  10000000000000000000U,
};

/* A number that is exactly @mantissa over 2 to the power of @shift. */
typedef struct {
  guint64 mantissa;
  int shift;
} Binary;

/* Returns the number times 10 to the power of @places, with a tie rounded to even. */
static guint64
scale (Binary number, int places)
{
  unsigned __int128 product = (unsigned __int128) number.mantissa * powers_of_ten[places];
  unsigned __int128 half = (unsigned __int128) 1 << (number.shift - 1);

  return (guint64) ((product + half - 1 + ((product >> number.shift) & 1)) >> number.shift);
}

/* Returns how many digits come before the point, or minus the number of zeros that follow it. */
static int
count_whole_digits (double magnitude)
{
  int count = 1;

  /* As doubles, these two lie just above their decimal values, so the comparisons are exact. */
  if (magnitude < 1)
    return magnitude >= 0.1 ? 0 : magnitude >= 0.01 ? -1 : -2;
  while (magnitude >= (double) powers_of_ten[count])
    count++;
  return count;
}

static gsize
write_fixed (char *buffer, guint64 digits, int places)
{
  char fraction[RDG_NUMBER_BUFFER_SIZE];
  gsize length = rdg_print_integer (buffer, (gint64) (digits / powers_of_ten[places]));
  int count = (int) rdg_print_integer (fraction, (gint64) (digits % powers_of_ten[places]));

  if (fraction[0] == '0')
    return length;
  buffer[length++] = '.';
  memset (buffer + length, '0', places - count);
  length += places - count;
  while (fraction[count - 1] == '0')
    count--;
  memcpy (buffer + length, fraction, count);
  buffer[length + count] = '\0';
  return length + count;
}

gsize
decimal_print (char *buffer, double number)
{
  double magnitude = fabs (number);
  int exponent = 0;

  if (!(magnitude >= SMALLEST && magnitude < LARGEST))
    return 0;

  Binary binary = { (guint64) (frexp (magnitude, &exponent) * 0x1p53) };
  int places = FEW_DIGITS - count_whole_digits (magnitude);
  binary.shift = DBL_MANT_DIG - exponent;

  /* Both operands are exact, so the division rounds as strtod would. */
  guint64 digits = scale (binary, places);
  if ((double) digits / (double) powers_of_ten[places] != magnitude) {
    places += ALL_DIGITS - FEW_DIGITS;
    digits = scale (binary, places);
  }
  buffer[0] = '-';
  return (number < 0) + write_fixed (buffer + (number < 0), digits, places);
}

#else

gsize
decimal_print (char *buffer, double number)
{
  return 0;
}

#endif
