/** What `doctor` found out about one part of the set-up. Only `problem` makes it fail. */
export interface Diagnosis {
  subject: 'Browser' | 'Fonts' | 'Git' | 'Config' | 'Model';
  state: 'ok' | 'note' | 'problem';
  detail: string;
  remedy?: string;
}
