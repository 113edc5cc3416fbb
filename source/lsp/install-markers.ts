/** The paths whose change means that packages were installed or removed. */

export const NODE_INSTALL =
	/(^|\/)(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|node_modules(\/\.[^/]+)?)$/;

export const PYTHON_INSTALL = /(^|\/)((uv|poetry|pdm|Pipfile)\.lock|site-packages|\.?venv)$/;

export const ANY_INSTALL = new RegExp(`${NODE_INSTALL.source}|${PYTHON_INSTALL.source}|\\.lock$`);
