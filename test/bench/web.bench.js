/** From a write to the exit of `check`, beside the project's own cold command. Every result is compared with its. */
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {sidelightJson, startWatch} from '../support/command.js';
import {createProject} from '../support/scratch.js';
import {writeConfig} from '../support/user-config.js';
import {compilerCommand, eslint, placeOf} from '../support/web-commands.js';
import {median, timed} from './measure.js';
import {realProject} from './real-projects.js';

const PAGES = 30;
const PARTS_PER_PAGE = 7;

const install = (project, ...packages) => {
	project.write('package.json', '{"type": "module"}');
	project.write('.gitignore', 'node_modules\n');
	execFileSync('npm', ['install', '--silent', 'typescript@6.0.3', ...packages], {cwd: project.root});
};

export function rxjsWithEslint() {
	const project = realProject('rxjs');
	install(project, 'eslint@10.17.0', 'typescript-eslint@8.79.0');
	project.write(
		'eslint.config.js',
		`import ts from 'typescript-eslint';
export default ts.config({files: ['src/**/*.ts'], extends: [ts.configs.recommendedTypeChecked], languageOptions: {parserOptions: {projectService: true}}});\n`,
	);
	return project;
}

/** Each page has a store and a few parts, and every part uses one shared module. */
function vueApp() {
	const files = {
		'src/format.ts': 'export function format(amount: number): string {\n\treturn amount.toFixed(2);\n}\n',
	};
	const numbers = length => Array.from({length}, (_, n) => n);
	for (const page of numbers(PAGES)) {
		const parts = numbers(PARTS_PER_PAGE).map(n => `Part${n}`);
		files[`src/page${page}/store.ts`] = `import {computed, ref} from 'vue';
export interface Item {id: number; name: string; price: number}
export function useItems() {
	const items = ref<Item[]>([]);
	const total = computed(() => items.value.reduce((sum, item) => sum + item.price, 0));
	return {items, total};
}\n`;
		for (const part of parts) {
			files[`src/page${page}/${part}.vue`] = `<script setup lang="ts">
import {computed, ref} from 'vue';
import {format} from '../format';
import type {Item} from './store';
const props = defineProps<{items: Item[]; title?: string}>();
const emit = defineEmits<{pick: [item: Item]}>();
const query = ref('');
const shown = computed(() => props.items.filter(item => item.name.includes(query.value)));
</script>
<template>
	<section :class="{empty: shown.length === 0}">
		<h2 v-if="title">{{ title }}</h2>
		<input v-model="query" type="search" />
		<button v-for="item in shown" :key="item.id" @click="emit('pick', item)">{{ format(item.price) }}</button>
	</section>
</template>\n`;
		}
		files[`src/page${page}/Page.vue`] = `<script setup lang="ts">
${parts.map(part => `import ${part} from './${part}.vue';`).join('\n')}
import {useItems} from './store';
const {items, total} = useItems();
</script>
<template>
	<p>{{ total.toFixed() }}</p>
${parts.map(part => `\t<${part} :items="items" @pick="item => (item.price = 0)" />`).join('\n')}
</template>\n`;
	}
	files['src/routes.ts'] =
		`export default [${numbers(PAGES).map(page => `() => import('./page${page}/Page.vue')`)}];\n`;
	const compilerOptions = {
		strict: true,
		noEmit: true,
		skipLibCheck: true,
		module: 'preserve',
		target: 'es2022',
		types: [],
	};
	const project = createProject({...files, 'tsconfig.json': JSON.stringify({compilerOptions, include: ['src']})});
	install(project, 'vue@3.5.48', 'vue-tsc@3.4.5');
	return project;
}

/** Breaks and mends in turn. The command runs once on each state. */
export async function measure(project, tool, command, edits) {
	const check = async () => {
		const {problems} = await sidelightJson(project, ['check', '--all', '--timeout', '600']);
		return [...new Set(problems.map(placeOf))].sort();
	};
	const cold = [];
	async function reference() {
		let answer;
		cold.push(await timed(async () => (answer = await command(project, project.root))));
		return answer;
	}
	await startWatch(project, {ready: 'ready'});
	await check();
	const whole = await reference();
	const times = [];
	for (const [what, file, from, to] of edits) {
		const original = project.read(file);
		project.write(file, original.replace(from, to));
		await check();
		const broken = await reference();
		assert.notDeepEqual(broken, whole);
		const samples = [];
		for (let run = 0; run < 5; run++) {
			project.write(file, run % 2 === 0 ? original : original.replace(from, to));
			samples.push(await timed(async () => assert.deepEqual(await check(), run % 2 === 0 ? whole : broken)));
		}
		times.push([what, median(samples)]);
	}
	return times.map(([what, value]) => ({
		what: `Write → \`check\` exits, ${what}`,
		value,
		reference: `cold ${tool}`,
		referenceValue: median(cold),
		unit: 'ms',
		goal: 0.25,
	}));
}

export default async function webSpeed() {
	const [rxjs, app] = [rxjsWithEslint(), vueApp()];
	writeConfig(rxjs, {disabledServers: ['typescript']});
	const linted = await measure(rxjs, 'eslint', eslint('.'), [
		[
			"a body in rxjs's isFunction.ts",
			'src/internal/util/isFunction.ts',
			'return typeof',
			'value.x();\n  return typeof',
		],
		[
			"the signature of rxjs's take",
			'src/internal/operators/take.ts',
			'): MonoTypeOperatorFunction<T> {',
			'): any {',
		],
	]).finally(rxjs.remove);
	const compiled = await measure(app, 'vue-tsc', compilerCommand('vue-tsc'), [
		["a Vue component's template", 'src/page3/Part2.vue', 'item.price', 'item.cost'],
		["a Vue component's props", 'src/page7/Part0.vue', 'title?', 'title'],
		['a body in a module that every component uses', 'src/format.ts', 'toFixed', 'toFix'],
		["a type in one page's store", 'src/page9/store.ts', 'name: string', 'name: number'],
	]).finally(app.remove);
	return [...linted, ...compiled];
}
