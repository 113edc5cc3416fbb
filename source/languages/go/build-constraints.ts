/** Tells a build constraint that takes a file out from one that keeps it for some platforms. */

const PLATFORMS =
	`aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows
	zos unix 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm cgo gc gccgo race`.split(
		/\s+/,
	);
const LONGEST_CONSTRAINT = 1000;

/** So that "and" is the least, "or" the greatest, and "not" the negative. */
const NEVER = -1;
const SOMETIMES = 0;

const valueOfTag = (tag: string) =>
	PLATFORMS.includes(tag) || /^go(1|experiment)\./.test(tag) ? SOMETIMES : NEVER;

function evaluate(expression: string): number {
	const tokens = expression.match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
	const takes = (token: string) => tokens[0] === token && !!tokens.shift();
	function operand(): number {
		if (takes('!')) return -operand();
		if (!takes('(')) return valueOfTag(tokens.shift() ?? '');
		const value = either();
		takes(')');
		return value;
	}
	const both = (): number => Math.min(operand(), takes('&&') ? both() : 1);
	const either = (): number => Math.max(both(), takes('||') ? either() : NEVER);
	return either();
}

/** Whether a comment keeps its file from being built, on any platform, unless a tag is given. */
export function takesFileOut(comment: string): boolean {
	if (comment.length > LONGEST_CONSTRAINT) return false;
	const [, expression] = /^\/\/go:build\s(.+)/.exec(comment) ?? [];
	const [, older] = /^\/\/\s*\+build\s(.+)/.exec(comment) ?? [];
	const constraint = expression ?? older?.trim().replace(/\s+/g, '||').replaceAll(',', '&&');
	return constraint !== undefined && evaluate(constraint) === NEVER;
}
