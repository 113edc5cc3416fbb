import {expect, test} from 'vitest';
import {ANGULAR_WORKSPACE, angularJson, component} from '../../support/angular-app.js';
import {LIMIT} from '../../support/expect-agreement.js';
import {saved, startWeb} from '../../support/web-project.js';

const card = member => component('Card', "templateUrl: './card.html', standalone: false", member);
const shop = more => `import {CUSTOM_ELEMENTS_SCHEMA, NgModule} from '@angular/core';
import {Card} from './card';
@NgModule({declarations: [Card], ${more}})
export class Shop {}\n`;

test(
	'follows edits to templates, scripts and modules, lists each error once, and writes nothing',
	LIMIT,
	async context => {
		const files = {
			...ANGULAR_WORKSPACE,
			'angular.json': angularJson({tsConfig: 'tsconfig.json'}),
			'src/card.ts': card("title = '';"),
			'src/card.html': '<my-tag>{{ title }}</my-tag>\n',
			'src/shop.ts': shop('schemas: [CUSTOM_ELEMENTS_SCHEMA]'),
		};
		const mistaken = [];
		const {settled, after, servers, written, problems, reasons} = startWeb(context, 'angular', files, {
			onMistaken: (_, paths) => mistaken.push(...paths),
		});
		expect(await settled()).toEqual([]);
		expect(written()).toEqual([]);

		expect(await after({'src/card.ts': card("heading: number = '';")})).toEqual([
			'src/card.html:1:12 2339',
			'src/card.ts:4:2 2322',
		]);
		expect(await after({'src/card.ts': files['src/card.ts'], 'src/card.html': saved('\né😀{{ titel }}')})).toEqual([
			'src/card.html:2:7 2551',
		]);
		expect(servers.unchecked()).toEqual([]);
		await servers.auditNow();
		expect([problems(), mistaken]).toEqual([['src/card.html:2:7 2551'], []]);

		expect(await after({'src/card.html': '</p>'})).toEqual(['src/card.html:1:1 NG5002']);
		expect(await after({'src/card.html': null})).toEqual(['src/card.ts:2:48 NG2008']);
		expect(await after({'src/card.html': files['src/card.html']})).toEqual([]);
		expect(await after({'src/shop.ts': shop('')})).toEqual(['src/card.html:1:1 NG8001']);
		const manifest = '{"dependencies": {"absent": "1"}}';
		expect(await after({'package.json': manifest})).toEqual([]);
		expect(reasons()).toEqual([expect.stringContaining('absent is not installed')]);
		const built = `const text = '{{ ' + 'none }}';${component('Built', 'template: text')}`;
		expect(await after({'src/shop.ts': files['src/shop.ts'], 'src/built.ts': built})).toEqual([
			'src/built.ts:2:46 2339',
		]);
	},
);
