/** The little that sidelight reads of what ESLint gives a rule. Older versions have methods in place of fields. */
import type TypeScript from 'typescript-6';

export interface Statement {
	type: string;
	declaration?: (Statement & {id?: {name?: string}; name?: string; declarations?: {id: Statement}[]}) | null;
}

export interface SourceCode {
	text: string;
	ast: {body?: Statement[]};
	parserServices?: {program?: TypeScript.Program | null};
	getText(node: Statement): string;
}

export interface RuleContext {
	physicalFilename?: string;
	sourceCode?: SourceCode;
	getPhysicalFilename(): string;
	getSourceCode(): SourceCode;
}

export const lintedFileOf = (context: RuleContext): string =>
	context.physicalFilename ?? context.getPhysicalFilename();
export const sourceCodeOf = (context: RuleContext): SourceCode => context.sourceCode ?? context.getSourceCode();
