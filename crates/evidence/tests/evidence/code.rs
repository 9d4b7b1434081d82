//! What is found in a source file, and what a path is taken for.

use proofboard_evidence::code::{self, Contents, Language, Role};

struct Read(&'static str, Contents);

fn read(path: &str, text: &'static str) -> Read {
    let contents = code::read(Language::of(path).unwrap(), text).unwrap();
    assert!(!contents.has_errors);
    Read(text, contents)
}

impl Read {
    /// A skipped test has a `-` before its name.
    fn tests(&self) -> Vec<String> {
        self.1.tests.iter().map(|test| format!("{}{}", if test.is_skipped() { "-" } else { "" }, test.name)).collect()
    }

    fn assertions(&self) -> Vec<&str> {
        self.1.assertions.iter().map(|range| &self.0[range.clone()]).collect()
    }
}

#[test]
fn rust_has_inline_tests_of_several_kinds() {
    let file = read(
        "src/lib.rs",
        r##"pub fn sum() -> &'static str { "#[test] fn no() {}" }
#[cfg(test)]
mod tests {
    #[test]
    // Slow.
    #[ignore]
    fn slow() { assert!(true); }
    #[tokio::test(flavor = "multi_thread")]
    async fn waits() { pretty_assertions::assert_eq!(1, 1); }
    #[rstest]
    #[case(1)]
    fn each(#[case] n: u8) { run(n).assert().success(); }
    proptest! { #[test] fn any(n in 0..9) { prop_assert!(n < 9); } }
}"##,
    );

    assert_eq!(file.tests(), ["-slow", "waits", "each", "any"]);
    assert_eq!(
        file.assertions(),
        ["assert!(true)", "pretty_assertions::assert_eq!(1, 1)", "run(n).assert().success()", "prop_assert!(n < 9)"]
    );
    assert_eq!(file.1.inline_tests.len(), 1);
    assert_eq!(file.1.inline_tests[0], file.0.find("#[cfg").unwrap()..file.0.len());
    assert!(file.0[file.1.tests[0].range.clone()].starts_with("#[test]"));
    assert_eq!(&file.0[file.1.tests[0].body.clone()], "{ assert!(true); }");
    assert_eq!(file.1.tests[0].suites, ["tests"]);
}

#[test]
fn python_has_pytest_and_unittest() {
    let file = read(
        "test_cart.py",
        r#"
@pytest.fixture
def test_data(): return 1

@pytest.mark.skipif(WINDOWS, reason="paths")
def test_sum():
    """def test_no(): assert 0"""
    assert total() == 3
    with pytest.raises(ValueError): total(-1)

@unittest.skip("later")
class Cart(unittest.TestCase):
    async def test_empty(self): self.assertEqual(total(), 0)

def test_later(): pytest.skip("later")
"#,
    );

    assert_eq!(file.tests(), ["test_sum", "-test_empty", "-test_later"]);
    assert_eq!(file.assertions(), ["assert total() == 3", "pytest.raises(ValueError)", "self.assertEqual(total(), 0)"]);
    assert!(file.0[file.1.tests[0].range.clone()].starts_with("@pytest.mark.skipif"));
}

#[test]
fn javascript_has_the_forms_of_each_runner() {
    let file = read(
        "cart.test.jsx",
        r#"
describe.skip('cart', () => { it('sums', () => { expect(<Sum />).not.toBe(expect.any(Number)) }) })
test.each([[1, 2]])('adds %i', async (a, b) => { await expect(add(a)).resolves.toBe(b) })
test('later', { skip: true }, (t) => { t.is(1, 1); assert.equal(1, 1) })
test.describe('page', () => { test.beforeEach(() => {}); test("opens", function () { page.should.be.ok }) })
xit(`off`, () => {}); /a/.test('a')
"#,
    );

    assert_eq!(file.tests(), ["-sums", "adds %i", "-later", "opens", "-off"]);
    let expected = ["expect(<Sum />).not.toBe(expect.any(Number))", "await expect(add(a)).resolves.toBe(b)"];
    assert_eq!(file.assertions(), [&expected[..], &["t.is(1, 1)", "assert.equal(1, 1)", "page.should.be.ok"]].concat());
    assert_eq!(read("cast.test.ts", "it('casts', () => { expect(<number>n).toBe(1) })").tests(), ["casts"]);
}

#[test]
fn go_has_subtests_and_testify() {
    let file = read(
        "cart_test.go",
        r#"package cart
func TestMain(m *testing.M) {}
func TestSum(t *testing.T) {
	t.Run("empty", func(t *testing.T) { t.Skip("later") })
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { require.Equal(t, c.want, Sum(c.in)) })
	}
	if Sum(1) != 1 { t.Errorf("no") }
}
"#,
    );

    assert_eq!(file.tests(), ["TestSum", "-empty"]);
    assert_eq!(file.assertions(), ["require.Equal(t, c.want, Sum(c.in))", r#"t.Errorf("no")"#]);
}

#[test]
fn java_has_junit_testng_and_assertj() {
    let file = read(
        "CartTest.java",
        r#"class CartTest {
    @BeforeEach void setUp() {}
    @Test void sums() { assertThat(sum()).isEqualTo(3); }
    @Disabled @ParameterizedTest @ValueSource(ints = {1, 2}) void each(int n) { Assertions.assertTrue(n > 0); }
    @org.testng.annotations.Test(enabled = false) public void off() {}
}"#,
    );

    assert_eq!(file.tests(), ["sums", "-each", "-off"]);
    assert_eq!(file.assertions(), ["assertThat(sum()).isEqualTo(3)", "Assertions.assertTrue(n > 0)"]);
}

#[test]
fn a_path_says_what_its_file_is_for() {
    let roles = [
        (Role::Test, "tests/cart.rs src/tests.rs test_cart.py a/cart_test.go src/cart.spec.tsx test/cart.js"),
        (Role::Test, "src/test/java/CartTest.java tests/cart.sh cart.bats spec/cart_spec.rb src/__tests__/cart.ts"),
        (Role::Support, "tests/helpers.py tests/common/mod.rs a/testdata/in.go tests/fixtures/package.json"),
        (Role::Snapshot, "src/__snapshots__/a.js.snap tests/snapshots/a.txt a/testdata/out.golden"),
        (Role::Settings, "conftest.py tests/conftest.py .mocharc.json web/jest.config.ts .config/nextest.toml"),
        (Role::Manifest, "package.json pyproject.toml a/Cargo.toml pom.xml build.gradle.kts"),
        (Role::Pipeline, ".github/workflows/ci.yml Makefile .gitlab-ci.yml"),
        (Role::Source, "src/latest.rs src/contest.py src/spec/mod.rs src/click/testing.py check.sh src/snapshots/a.rs"),
        (Role::Other, "README.md .env Cargo.lock node_modules/a/test/a.js tests/__pycache__/a.pyc tests/README.md"),
    ];
    for (role, paths) in roles {
        for path in paths.split(' ') {
            assert_eq!(Role::of(path), role, "{path}");
        }
    }
}

#[test]
fn deep_nesting_is_read_or_refused_and_never_overflows() {
    let nested = format!("fn f() {{ {}1{} }} #[test] fn t() {{}}", "(".repeat(50_000), ")".repeat(50_000));
    assert_eq!(code::read(Language::Rust, &nested).unwrap().tests.len(), 1);

    let indented: String = (0..600).map(|depth| format!("{}if 'a':\n", " ".repeat(depth))).collect();
    assert!(code::read(Language::Python, &indented).is_none());
    assert!(code::read(Language::Go, &" ".repeat(code::MAX_BYTES + 1)).is_none());
}

#[test]
fn a_text_that_would_be_scanned_over_and_over_is_refused() {
    assert!(code::read(Language::Go, &"/*a".repeat(100_000)).is_none());
    assert!(code::read(Language::Rust, &"r#\"".repeat(100_000)).is_none());
}
