// npm runs this after an install in a checkout, before packing, and when installing from git.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

function npm(command, cwd) {
  execSync(`npm ${command} --global=false --prefix . --ignore-scripts`, { cwd, stdio: 'inherit' });
}

/**
 * For `npm install -g git+…`, npm passes -g on to the install that should only prepare its
 * temporary clone. The clone then gets no build tools, and a link to it replaces the folder into
 * which npm has just unpacked our dependencies. This puts both right.
 */
function repairGlobalInstall() {
  const root = execSync('npm root --global', { encoding: 'utf8' }).trim();
  const destination = join(root, 'lookgate');
  if (existsSync(destination) && realpathSync(destination) === realpathSync('.')) {
    const staging = join(root, `.lookgate-${process.pid}`);
    mkdirSync(staging);
    copyFileSync('package.json', join(staging, 'package.json'));
    npm('install --omit=dev --no-package-lock', staging);
    unlinkSync(destination);
    renameSync(staging, destination);
  }
  npm('ci --include=dev', '.');
}

// npm sets the first variable only while it prepares a clone.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  repairGlobalInstall();
}

await import('./build.js');
