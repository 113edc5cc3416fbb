import {createRequire} from 'node:module';

export const VERSION: string = createRequire(import.meta.url)('#package').version;

export const isOlder = (version: string, than: string): boolean =>
	version.localeCompare(than, 'en', {numeric: true}) < 0;
