import isLess from 'semver/functions/lt.js';
import manifest from '#package' with {type: 'json'};

export const VERSION: string = manifest.version;

export const isOlder = (version: string, than: string): boolean => version !== than && isLess(version, than);
