# Loaded into every Ruby process of a check. It joins RSpec's and minitest's reporters once they are defined.
# It requires no gem, not even json: that would fix its version before Bundler chooses one.
module DevflowReport
  HOME = File.dirname(__dir__)

  class << self
    # False for a runner that some test started.
    def start
      return false if ENV["DEVFLOW_IN_TESTS"]

      ENV["DEVFLOW_IN_TESTS"] = "1"
      @name = File.join(HOME, "out", "ruby-#{Process.pid}-#{Time.now.nsec}")
      @rows = File.open("#{@name}.jsonl", "a").tap { |file| file.sync = true }
    end

    def write(kind, fields)
      pairs = fields.compact.map { |name, value| "\"#{name}\":#{quote(value)}" }
      @rows.write("{\"#{kind}\":{#{pairs.join(",")}}}\n")
    end

    def note_loaded
      File.write("#{@name}.loaded", $LOADED_FEATURES.join("\n"))
    end

    private

    def quote(value)
      text = value.to_s.dup.force_encoding("UTF-8").scrub
      "\"#{text.gsub(/["\\\x00-\x1f]/) { |character| format("\\u%04x", character.ord) }}\""
    end
  end

  module MinitestReporter
    def start
      @devflow = DevflowReport.start
      reporters.each { |reporter| reporter.options[:fail_fast] = false if @devflow && reporter.respond_to?(:options) }
      super
    end

    def record(result)
      if @devflow
        status = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
        # A spec's number is its place in the file.
        name = "#{result.klass} > #{result.name.sub(/\Atest_\d{4}_/, "")}"
        file = File.expand_path(result.source_location.first)
        DevflowReport.write(:test, file: file, name: name, status: status, message: result.failure&.message,
                                   trace: result.failure&.backtrace&.join("\n"))
      end
      super
    end

    def report
      DevflowReport.note_loaded if @devflow
      super
    end
  end

  module RSpecReporter
    def start(*)
      RSpec.configuration.force(fail_fast: false) if devflow?
      super
    end

    def example_finished(example)
      if devflow?
        result = example.execution_result
        titles = example.example_group.parent_groups.reverse.map(&:description) << example.description
        status = result.status == :pending ? "skipped" : result.status
        file = File.expand_path(example.metadata[:rerun_file_path])
        DevflowReport.write(:test, file: file, name: titles.join(" > "), status: status, message: result.exception&.message,
                                   trace: result.exception&.backtrace&.join("\n"))
      end
      super
    end

    def notify_non_example_exception(error, context)
      file = context[/loading (.+?\.rb)\./, 1]
      DevflowReport.write(:error, file: file && File.expand_path(file), message: error.message) if devflow?
      super
    end

    def finish
      DevflowReport.note_loaded if devflow?
      super
    end

    private

    def devflow?
      defined?(@devflow) ? @devflow : @devflow = DevflowReport.start
    end
  end

  # minitest runs nothing after a test file has failed to load.
  at_exit do
    error = $!
    if error && !error.is_a?(SystemExit) && defined?(::Minitest) && start
      place = [error.message, *error.backtrace].grep(%r{(_test|/test_[^/]+)\.rb:\d}).first
      write(:error, file: place && File.expand_path(place[/\A.+?\.rb/]), message: error.message)
    end
  end

  JOINED = { "Minitest::CompositeReporter" => MinitestReporter, "RSpec::Core::Reporter" => RSpecReporter }.freeze
  NAME = Module.instance_method(:name)
  TracePoint.new(:class) do |point|
    reporter = JOINED[NAME.bind(point.self).call]
    point.self.prepend(reporter) if reporter
  end.enable
end
