//! A small test file in each language.

use super::Sample;

pub const PYTHON: Sample = Sample(
    "tests/test_account.py",
    r#"import pytest

LIMITS = [(1, "low"), (9, "high")]


def test_status():
    account = open_account("ada", 100)
    s = account.status()
    assert s == "active"


@pytest.mark.parametrize("n, text", [(1, "1 B"), (2048, "2 KB")])
def test_size(n, text):
    assert size(n) == text


class TestFees(unittest.TestCase):
    def test_fee(self):
        self.assertEqual(fee(200), 2)
        assert delay() < 10

    def test_limits(self):
        for n, word in LIMITS:
            assert level(n) == word

    def test_loads(self):
        load("all")
"#,
);

pub const RUST: Sample = Sample(
    "src/fee.rs",
    r#"pub fn fee(n: u32) -> u32 {
    assert!(n < 9000);
    n / 100
}

#[cfg(test)]
mod tests {
    #[test]
    fn rounds_down() {
        let amount = 250;
        assert_eq!(fee(amount), 2, "rounds");
    }

    #[test]
    fn by_table() {
        for (n, want) in [(0, 0), (100, 1)] {
            assert_eq!(fee(n), want);
        }
    }

    #[rstest]
    #[case(300, 3)]
    fn by_case(#[case] n: u32, #[case] want: u32) {
        assert!(fee(n) == want);
    }
}
"#,
);

pub const SCRIPT: Sample = Sample(
    "src/cart.test.ts",
    r#"describe('cart', () => {
  it('sums', async () => {
    const cart = fill({ 'apples': 2 }, x => x)
    expect(sum(cart)).toBe(4)
    await expect(pay(cart)).rejects.toThrow('no card')
  })

  it.each([[1, 2], [2, 4]])('doubles %i', (n, want) => {
    expect(double(n)).toEqual(want)
  })

  test.each`
    n    | half
    ${2} | ${1}
  `('halves', ({ n, half }) => {
    assert.equal(halve(n), half)
  })
})
"#,
);

pub const GO: Sample = Sample(
    "cart/cart_test.go",
    r#"package cart

func TestSum(t *testing.T) {
	tests := []struct {
		in, want int
	}{
		{1, 2},
		{2, 4},
	}
	for _, tt := range tests {
		if got := Sum(tt.in); got != tt.want {
			t.Errorf("got %d", got)
		}
	}
}

func TestPay(t *testing.T) {
	t.Run("card", func(t *testing.T) {
		require.Equal(t, "paid", Pay("card"))
	})
}
"#,
);

pub const JAVA: Sample = Sample(
    "src/test/java/CartTest.java",
    r#"class CartTest {
    @Test
    void sums() {
        Cart cart = new Cart(2);
        assertEquals(4, cart.sum());
        assertThat(cart.names()).contains("apple");
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "2, 4"})
    void doubles(int n, int want) {
        assertTrue(twice(n) == want);
    }
}
"#,
);

pub const SHELL: Sample =
    Sample("tests/greet.sh", "set -e\nout=$(./greet ada)\n[ \"$out\" = \"hello ada\" ]\necho done\n");
