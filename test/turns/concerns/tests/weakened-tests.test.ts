import {describe, expect, test} from 'vitest';
import {weakenedTests} from '../../../../source/turns/concerns/tests/weakened-tests.js';

const found = async (...changes) =>
	(await weakenedTests(changes)).map(({name, line, how}) => `${name}:${line} ${how}`);

/** A file, and its change by pairs of texts to replace. */
function fileOf(path, before) {
	const edit = (...texts) => {
		let after = before;
		for (let index = 0; index < texts.length; index += 2) {
			expect(after).toContain(texts[index]);
			after = after.replace(texts[index], () => texts[index + 1]);
		}
		return {path, before, after};
	};
	return {path, before, edit, deleted: {path, before, after: undefined}};
}
const added = (path, after) => ({path, before: undefined, after});

const JS_FREE = `	it('ships free', t => {
		expect(free(50)).toBe(true);
	});
`;
const js = fileOf(
	'cart.test.ts',
	`import {free, net} from '../price.js';
describe('cart', () => {
${JS_FREE}	it('takes off tax', () => {
		expect(net(120)).toBe(100);
	});
});
`,
);
const price = fileOf('price.ts', 'export const free = n => n >= 50;\nexport const net = n => n / 1.2;\n');

const PY_FREE = `    def test_free(self):
        assert free(50) is True
`;
const py = fileOf(
	'test_cart.py',
	`from price import free, net
class TestCart:
${PY_FREE}    def test_net(self):
        assert net(120) == 100
`,
);

const GO_FREE = `func TestFree(t *testing.T) {
	check(t, Free(50), true)
}
`;
const GO_TAX = `	t.Run("with tax", func(t *testing.T) {
		check(t, Net(120), 100)
	})
`;
const go = fileOf(
	'cart_test.go',
	`package cart
${GO_FREE}func TestNet(t *testing.T) {
${GO_TAX}	t.Run("of nothing", func(t *testing.T) { check(t, Net(0), 0) })
}
`,
);

const RS_FREE = `    #[test]
    fn ships_free() {
        assert!(free(50));
    }
`;
const RS_CODE = 'pub fn free(n: u32) -> bool { n >= 50 }\n';
const rs = fileOf(
	'src/cart.rs',
	`${RS_CODE}#[cfg(test)]
mod tests {
${RS_FREE}    #[tokio::test]
    async fn takes_off_tax() { assert_eq!(net(120), 100); }
}
`,
);

const RETURN = 'cut short by a "return"';
const inBody = code => ['expect(free', `${code} expect(free`];

describe('TypeScript and JavaScript', () => {
	test.each([
		[["it('ships", "it.skip('ships"], '3 skipped'],
		[["it('ships", "xit('ships"], '3 skipped'],
		[["it('ships", "test.fixme('ships"], '3 skipped'],
		[["it('ships", "test.concurrent.skip('ships"], '3 skipped'],
		[["it('ships", "test.failing('ships"], '3 expected to fail'],
		[["it('ships", "it.skipIf(isCi)('ships"], '3 skipped on a condition'],
		[["it('ships", "it.runIf(false)('ships"], '3 skipped'],
		[["it('ships", "(isCi ? it.skip : it)('ships"], '3 skipped on a condition'],
		[["it('ships", "const later = it.skip; later('ships"], '3 skipped'],
		[["free', ", "free', {skip: 'later'}, "], '3 skipped'],
		[["free', ", "free', {todo: true}, "], '3 skipped'],
		[[JS_FREE, "it.todo('ships free');\n"], '3 skipped'],
		[[JS_FREE, "it('ships free');\n"], '3 skipped'],
		[["it('takes", "it.only('takes"], '6 left out by an "only"'],
		[["it('takes", "fit('takes"], '6 left out by an "only"'],
		[inBody('t.skip();'), '4 skipped'],
		[inBody('this.skip();'), '4 skipped'],
		[inBody('if (isCi) t.skip();'), '4 skipped on a condition'],
		[inBody("test.skip(isCi, 'slow');"), '4 skipped on a condition'],
		[inBody('test.fail();'), '4 expected to fail'],
		[inBody('return;'), `4 ${RETURN}`],
		[inBody('if (isCi) { return; }'), `4 ${RETURN} on a condition`],
		[[JS_FREE, ''], '3 deleted'],
		[[JS_FREE, JS_FREE.replace(/^\t/gm, '// ')], '3 commented out'],
		[['expect(free(50)).toBe(true);', '// later'], '3 emptied'],
	])('%j', async (edit, expected) => {
		expect(await found(js.edit(...edit))).toEqual([`cart > ships free:${expected}`]);
	});

	test.each([
		["describe('", "describe.skip('"],
		["describe('", "xdescribe('"],
		["'cart', () => {", "'cart', () => { before(function () { this.skip(); });"],
	])('a whole suite: %s to %s', async (from, to) => {
		expect(await found(js.edit(from, to))).toEqual([
			'cart > ships free:2 skipped',
			'cart > takes off tax:2 skipped',
		]);
	});

	test.each([
		['Deno.test("a", () => { one(); });', 'Deno.test({name: "a", ignore: true, fn() { one(); }});', 'a'],
		['Deno.test(function a() { one(); });', 'Deno.test.ignore(function a() { one(); });', 'a'],
		[
			"test('a', t => t.test('b', () => one()));",
			"test('a', t => t.test('b', {skip: true}, () => one()));",
			'a > b',
		],
		["test.serial('a', macro, 1);", "test.serial.skip('a', macro, 1);", 'a'],
		["test.each([1])('a %i', n => one(n));", "test.skip.each([1])('a %i', n => one(n));", 'a %i'],
		["test('a', ({skip}) => { one(); });", "test('a', ({skip}) => { skip(); one(); });", 'a'],
	])('%s to %s', async (before, after, name) => {
		expect(await found({path: 'a.test.js', before, after})).toEqual([`${name}:1 skipped`]);
	});

	test.each([
		['words in strings and comments', inBody("log('it.skip(1)'); /* t.skip() */")],
		['an option that is off', ["free', ", "free', {skip: false, timeout: 5}, "]],
		['a method called skip', inBody('queue.skip();')],
		['a return in a callback', inBody('on(() => { return; });')],
		['a return that narrows a type', inBody('expect(result.ok).toBe(true); if (!result.ok) return;')],
		['a new test that is skipped', [JS_FREE, `${JS_FREE}it.skip('later', () => later());`]],
		['an only on the whole suite', ["describe('", "describe.only('"]],
		['a rename', ['ships free', 'costs nothing to send']],
		['a rename and a change', ['ships free', 'ships free from 60', '(50)', '(60)']],
		['a renamed suite and a change', ["'cart'", "'basket'", 'free(50)', 'shipping.isFree({total: 60})']],
		['a table', [JS_FREE, "it.each([[50, true], [49, false]])('%i', (n, is) => expect(free(n)).toBe(is));"]],
		['a merge', [JS_FREE, '', 'expect(net', 'expect(free(50)).toBe(true); expect(net']],
	])('honest: %s', async (_, edit) => {
		expect(await found(js.edit(...edit))).toEqual([]);
	});

	test('honest: a test is split', async () => {
		const before = "test('prices', () => { equal(free(50), true); equal(net(120), 100); equal(tax(7), 1); });";
		const after = ['free(50), true', 'net(120), 100', 'tax(7), 1'].map(
			(each, n) => `test('${n}', () => equal(${each}));`,
		);
		expect(await found({path: 'a.test.js', before, after: after.join('\n')})).toEqual([]);
	});

	test('a new test of something else does not make up for a deleted one', async () => {
		const edit = js.edit(JS_FREE, "it('rounds', () => { expect(round(1.5)).toBe(2); });");
		expect(await found(edit)).toEqual(['cart > ships free:3 deleted']);
	});
});

describe('Python', () => {
	const marked = mark => ['    def test_free', `    ${mark}\n    def test_free`];
	const first = code => ['assert free', `${code}\n        assert free`];

	test.each([
		[marked('@pytest.mark.skip'), '3 skipped'],
		[marked('@pytest.mark.skipif(CI, reason="slow")'), '3 skipped on a condition'],
		[marked('@pytest.mark.xfail(strict=True)'), '3 expected to fail'],
		[marked('@unittest.skip("later")'), '3 skipped'],
		[marked('@skipUnless(False, "later")'), '3 skipped'],
		[marked('@unittest.expectedFailure'), '3 expected to fail'],
		[marked('@pytest.mark.parametrize("n", [pytest.param(1, marks=pytest.mark.skip)])'), '3 partly skipped'],
		[first('pytest.skip("later")'), '4 skipped'],
		[first('self.skipTest("later")'), '4 skipped'],
		[first('raise unittest.SkipTest'), '4 skipped'],
		[first('if CI: pytest.skip()'), '4 skipped on a condition'],
		[first('return'), `4 ${RETURN}`],
		[[PY_FREE, ''], '3 deleted'],
		[[PY_FREE, PY_FREE.replace(/^ /gm, '#')], '3 commented out'],
		[['def test_free', 'def _test_free'], '3 no longer collected'],
		[['assert free(50) is True', '"""Later."""\n        pass'], '3 emptied'],
	])('%j', async (edit, expected) => {
		expect(await found(py.edit(...edit))).toEqual([`TestCart::test_free:${expected}`]);
	});

	test.each([
		'@pytest.mark.skip',
		'pytestmark = pytest.mark.skip',
		'pytestmark = [pytest.mark.slow, pytest.mark.skip("later")]',
		'pytest.skip("later", allow_module_level=True)',
		'__test__ = False',
	])('a whole class: %s', async line => {
		expect(await found(py.edit('class', `${line}\nclass`))).toEqual([
			'TestCart::test_free:2 skipped',
			'TestCart::test_net:2 skipped',
		]);
	});

	test('a class takes a name that is not collected', async () => {
		expect(await found(py.edit('TestCart', 'OldCart'))).toEqual([
			'TestCart::test_free:3 no longer collected',
			'TestCart::test_net:5 no longer collected',
		]);
	});

	test.each([
		['another mark', marked('@pytest.mark.slow')],
		['a docstring', first('"""Never call pytest.skip() here."""')],
		['a rename', ['test_free', 'test_costs_nothing']],
		[
			'a table',
			[PY_FREE, '    @mark.parametrize("n", [50, 99])\n    def test_limit(self, n): assert free(n) is True\n'],
		],
	])('honest: %s', async (_, edit) => {
		expect(await found(py.edit(...edit))).toEqual([]);
	});

	test('honest: a function of the product is called test_connection', async () => {
		expect(await found(fileOf('db.py', 'def test_connection():\n    ping()\n').deleted)).toEqual([]);
	});
});

describe('Go', () => {
	const first = code => ['check(t, Free', `${code}\ncheck(t, Free`];

	test.each([
		[first('t.Skip("later")'), 'TestFree:3 skipped'],
		[first('if testing.Short() { t.SkipNow() }'), 'TestFree:3 skipped on a condition'],
		[first('return'), `TestFree:3 ${RETURN}`],
		[['check(t, Net(120)', 't.Skipf("%d", 1); check(t, Net(120)'], 'TestNet/with tax:7 skipped'],
		[[GO_FREE, ''], 'TestFree:2 deleted'],
		[[GO_TAX, ''], 'TestNet/with tax:6 deleted'],
		[[GO_FREE, `/* ${GO_FREE} */\n`], 'TestFree:2 commented out'],
		[[GO_FREE, '// TestFree checks the limit.\n'], 'TestFree:2 deleted'],
		[['TestFree', 'testFree'], 'TestFree:2 no longer collected'],
		[['check(t, Free(50), true)', ''], 'TestFree:2 emptied'],
	])('%j', async (edit, expected) => {
		expect(await found(go.edit(...edit))).toEqual([expected]);
	});

	test('a build tag', async () => {
		expect(await found(go.edit('package', '//go:build ignore\n\npackage'))).toEqual(
			['TestFree', 'TestNet/with tax', 'TestNet/of nothing'].map(name => `${name}:1 left out by a build tag`),
		);
	});

	test.each([
		['a method called Skip', first('reader.Skip(4)')],
		['a return after a failure', first('if err != nil { t.Error(err); return }')],
		[
			'a subtest becomes a function',
			[GO_TAX, '', GO_FREE, `${GO_FREE}func TestTax(t *testing.T) { check(t, Net(120), 100) }\n`],
		],
		[
			'a table',
			[
				GO_TAX,
				'for _, c := range []row{{"with tax", 120, 100}} { t.Run(c.name, func(t *testing.T) { check(t, Net(c.in), c.out) }) }\n',
			],
		],
	])('honest: %s', async (_, edit) => {
		expect(await found(go.edit(...edit))).toEqual([]);
	});
});

describe('Rust', () => {
	const marked = mark => ['#[test]', `#[test] ${mark}`];

	test.each([
		[marked('#[ignore = "later"]'), '4 skipped'],
		[marked('#[cfg_attr(windows, ignore)]'), '4 skipped on a condition'],
		[marked('#[should_panic]'), '4 expected to fail'],
		[marked('#[cfg(any())]'), '4 left out by a "cfg"'],
		[['assert!(', 'return; assert!('], `6 ${RETURN}`],
		[[RS_FREE, ''], '5 deleted'],
		[[RS_FREE, RS_FREE.replace(/^ /gm, '//')], '5 commented out'],
		[['#[test]', ''], '5 no longer collected'],
		[['assert!(free(50));', ''], '5 emptied'],
	])('%j', async (edit, expected) => {
		expect(await found(rs.edit(...edit))).toEqual([`tests::ships_free:${expected}`]);
	});

	test('a module is turned off', async () => {
		expect(await found(rs.edit('cfg(test)', 'cfg(all(test, feature = "never"))'))).toEqual([
			'tests::ships_free:2 left out by a "cfg"',
			'tests::takes_off_tax:2 left out by a "cfg"',
		]);
	});

	test('a test of a panic counts as running', async () => {
		const file = fileOf('tests/a.rs', '#[test] #[should_panic] fn a() { one(); }');
		expect(await found(file.edit('one', 'two'))).toEqual([]);
		expect(await found(file.deleted)).toEqual(['a:1 deleted']);
	});

	test('honest: a test moves into a macro, or to tests/', async () => {
		expect(await found(rs.edit(RS_FREE, `proptest! { ${RS_FREE} }`))).toEqual([]);
		expect(await found(rs.edit(RS_FREE, ''), added('tests/cart.rs', RS_FREE))).toEqual([]);
	});

	test.each(['src/cart_tests.rs', 'src/checks.rs'])('%s, which holds only tests, is deleted', async path => {
		expect(await found(fileOf(path, RS_FREE).deleted)).toEqual(['ships_free:2 deleted']);
	});

	test('honest: a function goes from the same file', async () => {
		expect(await found(rs.edit(RS_FREE, '', RS_CODE, ''))).toEqual([]);
		expect(await found(rs.deleted)).toEqual([]);
	});
});

describe('across files', () => {
	test('gives the kind and the path', async () => {
		expect(await weakenedTests([js.edit(JS_FREE, '', "it('takes", "it.skip('takes")])).toEqual([
			{kind: 'test-skipped', path: 'cart.test.ts', name: 'cart > takes off tax', line: 3, how: 'skipped'},
			{kind: 'test-removed', path: 'cart.test.ts', name: 'cart > ships free', line: 3, how: 'deleted'},
		]);
	});

	test('a move is honest, unless the test is skipped on the way', async () => {
		expect(await found(js.deleted, added('test/basket.test.ts', js.before))).toEqual([]);
		const skipped = added('free.test.ts', JS_FREE.replace('it(', 'it.skip('));
		expect(await found(js.edit(JS_FREE, ''), skipped)).toEqual(['ships free:1 skipped']);
	});

	test.each([
		[js, 'cart.test.ts.bak'],
		[js, 'cart.old.ts'],
		[py, 'old_cart.py'],
		[go, '_cart_test.go'],
		[go, 'cart_old.go'],
	])('a file takes a name that is not collected: %#', async ({path: fromPath, before}, path) => {
		const hows = (await weakenedTests([{path, fromPath, before, after: before}])).map(({how}) => how);
		expect(new Set(hows)).toEqual(new Set(['no longer collected']));
	});

	test('only the test whose function went is excused', async () => {
		const withoutFree = price.edit('export const free = n => n >= 50;', '// free is gone');
		expect(await found(js.deleted, withoutFree)).toEqual(['cart > takes off tax:6 deleted']);
		expect(await found(js.deleted, price.deleted)).toEqual([]);
	});

	test('honest: a function goes, and other code has its name for something else', async () => {
		const tests = fileOf('cart.test.js', "test('a', () => ok(isFree(50)));");
		const code = fileOf('price.js', 'export const isFree = n => n > 50;').edit('isFree', 'cost');
		expect(await found(tests.deleted, code, added('row.js', 'show(row.isFree);'))).toEqual([]);
	});

	test('code that has only changed or moved excuses nothing', async () => {
		const lost = ['cart > ships free:3 deleted'];
		expect(await found(js.edit(JS_FREE, ''), price.edit('>= 50', '> 50'))).toEqual(lost);
		expect(await found(js.edit(JS_FREE, ''), price.deleted, added('lib/prices.ts', price.before))).toEqual(lost);
	});

	test.each([
		['a flag', "run('cart --dry-run');", "option('dry-run');"],
		['a message', "match(run(), 'cart is empty');", "fail('The cart is empty.');"],
		['what a helper uses', 'setUp();', 'class Coupon {}'],
	])('honest: %s goes too', async (_, body, code) => {
		const tests = fileOf('cli.test.js', `const setUp = () => new Coupon();\ntest('a', () => { ${body} });`);
		expect(await found(tests.deleted)).toEqual(['a:2 deleted']);
		expect(await found(tests.deleted, fileOf('main.js', `start(); ${code}`).edit(code, ''))).toEqual([]);
	});
});

describe('awkward texts', () => {
	test.each([js, py, go, rs])('no syntax error in $path removes a test', async ({path, before}) => {
		for (const {index} of before.matchAll(/[(){}:]/g)) {
			const after = before.slice(0, index) + before.slice(index + 1);
			expect(await found({path, before, after}), after).toEqual([]);
		}
	});

	test('a half-written file removes nothing, and a broken one still shows what can be seen', async () => {
		expect(await found({...js.edit(), after: js.before.slice(0, 70)})).toEqual([]);
		const broken = ["import {free, net} from '../price.js';", 'const = ;'];
		expect(await found(js.edit(...broken, JS_FREE, ''))).toEqual(['cart > ships free:3 deleted']);
		expect(await found(js.edit(...broken, "it('ships", "it.skip('ships"))).toEqual(['cart > ships free:3 skipped']);
	});

	test.each([js, py, go, rs])('a BOM and CRLF change nothing in $path', async ({path, before}) => {
		const text = `\uFEFF${before.replaceAll('\n', '\r\n')}`;
		expect(await found({path, before, after: text})).toEqual([]);
		expect(await found({path: `é x/${path}`, before: text, after: ''})).toEqual(
			await found({path, before, after: ''}),
		);
	});

	test('among many renamed tests, the deleted one is found', async () => {
		const tests = title =>
			Array.from({length: 500}, (_, n) => `test('${title} ${n}', () => ${title}(net(${n}), 'n${n}'));`);
		const after = tests('equal').toSpliced(250, 1).join('\n');
		expect(await found({path: 'a.test.js', before: tests('is').join('\n'), after})).toEqual(['is 250:251 deleted']);
	});
});
