/**
 * Rewrites files, records them and undoes them all, and kills itself at the given call to the file
 * system or to SQLite. A write that is hit is cut off half way. Prints what it announces and each phase it enters.
 */
import fs from 'node:fs';
import {syncBuiltinESMExports} from 'node:module';
import {join} from 'node:path';
import {createRecorder} from '../../../source/history/recorder/create-recorder.js';
import {Sql} from '../../../source/history/store/sql.js';

const {options, files, phase: fatalPhase, call: fatalCall} = JSON.parse(process.argv[2]);
const real = {...fs};
const say = message => real.writeSync(1, `${JSON.stringify(message)}\n`);
let phase;
let calls = 0;

function trap(owner, name, lastAct = () => {}) {
	const original = owner[name];
	owner[name] = function (...values) {
		if (phase === fatalPhase && calls++ === fatalCall) {
			lastAct(...values);
			process.kill(process.pid, 'SIGKILL');
		}
		return original.apply(this, values);
	};
}

for (const name of ['renameSync', 'unlinkSync', 'mkdirSync', 'rmdirSync', 'ftruncateSync', 'fchmodSync'])
	trap(fs, name);
trap(
	fs,
	'writeFileSync',
	(file, bytes) => typeof file === 'number' && real.writeSync(file, bytes.subarray(0, bytes.length / 2)),
);
trap(Sql.prototype, 'run');
trap(Sql.prototype, 'exec');
syncBuiltinESMExports();

function enter(next) {
	if (phase === fatalPhase) {
		say({calls});
		process.kill(process.pid, 'SIGKILL');
	}
	phase = next;
}

async function main() {
	const recorder = createRecorder(event => event.kind === 'batch' && say({edits: event.edits}));
	enter('start');
	recorder.open(options);
	await recorder.watch();
	enter('edit');
	for (const [path, text] of Object.entries(files)) {
		const absolute = join(options.root, path);
		real.mkdirSync(join(absolute, '..'), {recursive: true});
		if (text === null) real.rmSync(absolute);
		else real.writeFileSync(absolute, text);
	}
	enter('record');
	await recorder.catchUp();
	enter('undo');
	const {plan} = await recorder.plan({kind: 'rewind', editId: 0}, {});
	await recorder.apply(plan, {});
	enter('end');
}

main();
