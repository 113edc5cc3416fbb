import {checkReport} from '../checks/check-report.js';
import {Checks} from '../checks/checks.js';
import {WithheldFiles} from '../checks/withheld-files.js';
import {languagesFor} from '../languages/languages-for.js';
import type {Config} from '../model/config.js';
import type {CheckReport} from '../model/problems.js';
import {logBug} from '../system/bug-log.js';
import {inTime} from '../system/in-time.js';
import {checkResources} from './check-resources.js';
import {projectFiles} from './project-files.js';

/** Checks a project that has no running instance. With no baseline, every problem is listed and counts as new. */
export async function checkOnce(
	root: string,
	config: Config,
	limitMs: number,
	{edited, isFull}: {edited: readonly string[]; isFull?: boolean},
): Promise<CheckReport> {
	const files = projectFiles(root, config);
	const {scheduler, storedResults} = checkResources(root, config);
	const resources = {scheduler, storedResults: isFull ? undefined : storedResults};
	const checks: Checks = new Checks(
		root,
		config,
		languagesFor(config),
		resources,
		new WithheldFiles(root, Date.now()),
		{
			catchUp: () => checks.catchUp(),
			textBefore: async () => undefined,
			diff: async () => undefined,
			resultsAt: async () => undefined,
			onChange() {},
			onEffect() {},
			onBug: logBug,
		},
	);
	try {
		checks.servers.wereEdited(edited);
		checks.start(files);
		const isLate = !(await inTime(checks.whenChecked(), limitMs));
		const report = checkReport(checks, {all: true, isLate});
		return {...report, problems: report.problems.map(problem => ({...problem, isNew: true}))};
	} finally {
		scheduler.stop();
		await checks.servers.stop();
	}
}
