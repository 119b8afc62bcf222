import { Editor, type TUI } from "@earendil-works/pi-tui";
import { accent, dim } from "../style.js";
import { plainText } from "../terminal.js";
import { editorTheme } from "./theme.js";

const [PASTE_START, PASTE_END] = ["\u001b[200~", "\u001b[201~"];
/** Stands for a tab in the editor, which would turn it into spaces and so spoil a pasted Makefile. */
const TAB = "␉";

const toEditor = (text: string): string => plainText(text.replaceAll(/\r\n?/g, "\n")).replaceAll("\t", TAB);
const fromEditor = (text: string): string => text.replaceAll(TAB, "\t");

/** The library's editor, with a prompt mark, and with pasted text kept as it was. */
export class Input extends Editor {
  constructor(tui: TUI, onLine: (line: string) => void) {
    super(tui, editorTheme, { paddingX: 2, autocompleteMaxVisible: 12 });
    this.onSubmit = (text) => onLine(fromEditor(text));
  }

  get draft(): string {
    return fromEditor(this.getExpandedText());
  }

  set draft(text: string) {
    this.setText(toEditor(text));
  }

  remember(line: string): void {
    this.addToHistory(toEditor(line));
  }

  override handleInput(data: string): void {
    const pasted = data.startsWith(PASTE_START) && data.slice(PASTE_START.length, -PASTE_END.length);
    super.handleInput(pasted ? PASTE_START + toEditor(pasted) + PASTE_END : data);
  }

  override render(width: number): string[] {
    const [border = "", first = "", ...rest] = super.render(width);
    return [border, first.replace(/^ {2}/, (this.focused ? accent : dim)("> ")), ...rest];
  }
}
