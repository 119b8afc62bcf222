export type Sections = (string | false | undefined)[];

export const joinSections = (sections: Sections): string => sections.filter(Boolean).join("\n\n");
