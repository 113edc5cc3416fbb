import {createRequire} from 'node:module';
import isLess from 'semver/functions/lt.js';

export const VERSION: string = createRequire(import.meta.url)('#package').version;

export const isOlder = (version: string, than: string): boolean => version !== than && isLess(version, than);
