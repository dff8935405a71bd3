import { writeFile } from 'node:fs/promises';
import { ownWorkflows } from './own-workflows.js';

for (const [path, text] of await ownWorkflows()) await writeFile(path, text);
