/** The client's settings for one person in one project. They hold sidelight's hooks, and the permissions given so far. */
export const LOCAL_SETTINGS = '.claude/settings.local.json';

export const isLocalSettings = (path: string): boolean => `/${path}`.endsWith(`/${LOCAL_SETTINGS}`);
