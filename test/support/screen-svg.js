/** Draws a headless terminal's screen as an SVG picture, each word at its own column. */

const CELL = {width: 8.4, height: 18};
const MARGIN = 10;
const THEMES = {
	dark: {
		back: '#15171c',
		text: '#d4d7dd',
		colors: ['', '#f2777a', '#8fc98f', '#f0c674', '#7aa6f7', '#c99be0', '#66c7cc'],
	},
	light: {
		back: '#ffffff',
		text: '#24292f',
		colors: ['', '#c91b00', '#1a7f37', '#9a6700', '#0550ae', '#8250df', '#1b7c83'],
	},
};
// Borders are drawn as lines, since fonts leave gaps between rows. The numbers are halves of a cell.
// biome-ignore format: a table
const BORDERS = {
	'─': 'M0 1H2', '│': 'M1 0V2', '├': 'M1 0V2M1 1H2', '┤': 'M1 0V2M0 1H1', '└': 'M1 0V1H2',
	'╭': 'M2 1H1V2', '╮': 'M0 1H1V2', '╰': 'M1 0V1H2', '╯': 'M1 0V1H0',
};

const round = value => Math.round(value * 10) / 10;
const xAt = column => round(MARGIN + column * CELL.width);
const yAt = row => round(MARGIN + row * CELL.height);

const borderPath = (character, column, row) =>
	BORDERS[character].replace(/M(\d) (\d)|H(\d)|V(\d)/g, (_, x, y, h, v) => {
		if (x) return `M${xAt(column + x / 2)} ${yAt(row + y / 2)}`;
		return h ? `H${xAt(column + h / 2)}` : `V${yAt(row + v / 2)}`;
	});

function backgroundOf(cell) {
	const color = cell.getBgColor();
	if (cell.isBgDefault()) return undefined;
	if (cell.isBgRGB()) return `#${color.toString(16).padStart(6, '0')}`;
	const levels = [36, 6, 1].map(weight => Math.floor((color - 16) / weight) % 6);
	return `rgb(${levels.map(level => level && 55 + 40 * level)})`;
}

export function screenAsSvg(terminal, theme = 'dark') {
	const {back, text, colors} = THEMES[theme];
	const [blocks, borders, runs] = [[], new Map(), new Map()];
	for (let row = 0; row < terminal.rows; row++) {
		for (let column = 0; column < terminal.cols; column++) {
			const cell = terminal.buffer.active.getLine(row).getCell(column);
			const [character, color, faint] = [
				cell.getChars(),
				colors[cell.getFgColor()] || text,
				cell.isDim() ? ' opacity=".55"' : '',
			];
			const fill = cell.isInverse() ? color : backgroundOf(cell);
			if (fill)
				blocks.push(
					`<rect x="${xAt(column)}" y="${yAt(row)}" width="${CELL.width + 0.5}" height="${CELL.height}" fill="${fill}"/>`,
				);
			if (BORDERS[character]) {
				const style = `stroke="${color}"${faint}`;
				borders.set(style, (borders.get(style) ?? '') + borderPath(character, column, row));
			} else if (character.trim() !== '') {
				const style = `y="${yAt(row + 0.75)}" fill="${cell.isInverse() ? back : color}"${faint}${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isItalic() ? ' font-style="italic"' : ''}`;
				const words = runs.get(style) ?? runs.set(style, []).get(style);
				if (words.at(-1)?.end !== column) words.push({x: xAt(column), text: ''});
				words.at(-1).text += character.replace(/[&<>]/, sign => `&#${sign.charCodeAt(0)};`);
				words.at(-1).end = column + 1;
			}
		}
	}
	const [width, height] = [xAt(terminal.cols) + MARGIN, yAt(terminal.rows) + MARGIN];
	return [
		`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Menlo, 'DejaVu Sans Mono', Consolas, monospace" font-size="14">`,
		'<title>sidelight running its demo</title>',
		`<rect width="100%" height="100%" rx="6" fill="${back}"/>`,
		...blocks,
		...Array.from(borders, ([style, path]) => `<path fill="none" ${style} d="${path}"/>`),
		...Array.from(
			runs,
			([style, words]) =>
				`<text ${style}>${words.map(({x, text}) => `<tspan x="${x}">${text}</tspan>`).join('')}</text>`,
		),
		'</svg>\n',
	].join('\n');
}
