import { type ModelConfig, modelSchema } from '../config/model.ts';
import type { Config } from '../config/schema.ts';

/** Shorter values are placeholders, such as `none`, and hiding them would garble ordinary words. */
const MIN_SECRET_CHARACTERS = 7;

/** The config's `model` with its defaults. LOOKGATE_MODEL replaces the name, never a command. */
export function modelSettings(config: Pick<Config, 'model'>): ModelConfig {
  const settings = config.model ?? modelSchema.parse({});
  if (settings.command) return settings;
  return { ...settings, name: process.env.LOOKGATE_MODEL?.trim() || settings.name };
}

/** A key alone turns nothing on: many machines have one for other work. */
export function hasModel(config: Pick<Config, 'model'>): boolean {
  const { name, command } = modelSettings(config);
  return Boolean(name || command);
}

/** Never from the config, or a pull request could have the key sent to its own server. */
export function endpointSettings(): { url?: string; key?: string } {
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
  return { url: OPENAI_BASE_URL?.trim() || undefined, key: OPENAI_API_KEY?.trim() || undefined };
}

/** Why no call to the endpoint can work, where that is known without making one. */
export function findEndpointProblem(): string | undefined {
  const { url, key } = endpointSettings();
  if (!url) {
    return key ? undefined : 'Set OPENAI_API_KEY, or OPENAI_BASE_URL for an endpoint with no key.';
  }
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    return 'OPENAI_BASE_URL must be an address, such as http://localhost:11434/v1.';
  }
  const { username, password } = new URL(url);
  if (username || password) return 'Move the credentials in OPENAI_BASE_URL to OPENAI_API_KEY.';
  return undefined;
}

/** Servers and commands repeat their credentials, in errors above all. */
export function hideCredentials(text: string, settings: Pick<ModelConfig, 'env'>): string {
  const values = ['OPENAI_API_KEY', ...settings.env].map((name) => process.env[name]?.trim() ?? '');
  return values
    .filter((value) => value.length >= MIN_SECRET_CHARACTERS)
    .reduce((hidden, value) => hidden.replaceAll(value, '[hidden]'), text);
}
