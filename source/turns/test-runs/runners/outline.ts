/** Follows the suites of a report that shows them by indentation. */
export class Outline {
	readonly #open: {indent: number; title: string}[] = [];

	/** Takes the next line. Gives the titles of the lines that it stands under. */
	enter(line: string): string[] {
		const title = line.trimStart();
		const indent = line.length - title.length;
		while ((this.#open.at(-1)?.indent ?? -1) >= indent) this.#open.pop();
		const above = this.#open.filter(each => each.indent > 0).map(each => each.title);
		this.#open.push({indent, title});
		return above;
	}
}
