import styles from "@myst-theme/styles";
import typography from "@tailwindcss/typography";

export default {
  darkMode: "class",
  content: [...styles.content, "page.*"],
  theme: { extend: styles.themeExtensions },
  plugins: [typography],
  safelist: styles.safeList,
};
