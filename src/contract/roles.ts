// An unknown role matches nothing, so `absent` would always pass.

import { suggest } from '../config/problems.ts';

const ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox
  code columnheader combobox complementary contentinfo definition deletion dialog directory document
  emphasis feed figure form generic grid gridcell group heading img insertion link list listbox
  listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter
  navigation none note option paragraph presentation progressbar radio radiogroup region row
  rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree
  treegrid treeitem`.split(/\s+/);

export function findRoleMistake(role: string): string | undefined {
  if (ROLES.includes(role.toLowerCase())) return undefined;
  return `"${role}" is not an ARIA role.${suggest(role, ROLES)}`;
}
