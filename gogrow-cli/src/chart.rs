//! A line chart as SVG.

use anyhow::Result;
use plotters::prelude::*;

const SIZE: (u32, u32) = (880, 480);
const FONT: &str = "sans-serif";

/// Okabe and Ito's colours, which people with colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub struct Line {
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub lines: Vec<Line>,
}

impl Chart {
    pub fn to_svg(&self) -> Result<String> {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())?;
        Ok(svg)
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, plotters::coord::Shift>) -> Result<()> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let (left, right) = extent(points().map(|point| point.0));
        let (bottom, top) = extent(points().map(|point| point.1));
        let room = (top - bottom) / 20.0;
        let rises = points().next().map(|point| point.1) < points().last().map(|point| point.1);
        let free_corner =
            if rises { SeriesLabelPosition::UpperLeft } else { SeriesLabelPosition::UpperRight };

        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, (FONT, 22))
            .margin(16)
            .margin_right(48)
            .x_label_area_size(48)
            .y_label_area_size(40 + 8 * tick(&top.round()).len().max(3) as u32)
            .build_cartesian_2d(left..right, (bottom - room).max(0.0)..top + room)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .x_labels(90 / (tick(&right).len() + 3))
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .label_style((FONT, 16))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        for (line, colour) in self.lines.iter().zip(COLOURS.iter().cycle()) {
            let style = colour.stroke_width(2);
            chart
                .draw_series(LineSeries::new(line.points.iter().copied(), style))?
                .label(&line.label)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        chart
            .configure_series_labels()
            .position(free_corner)
            .label_font((FONT, 16))
            .background_style(WHITE.mix(0.9))
            .border_style(BLACK.mix(0.3))
            .draw()?;
        Ok(area.present()?)
    }
}

/// The smallest and the largest value, kept far enough apart for an axis to have ticks.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (low, high) =
        values.fold((f64::MAX, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
    (low, high.max(low + (low * 1e-9).max(0.01)))
}

fn tick(value: &f64) -> String {
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
